import { useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Await } from "../shell/Await";
import { type Place, useWorkspace } from "../state/workspace";
import { Checkbox, SearchBox, Segmented } from "../ui/controls";
import { Listing } from "./Listing";

const FILES = [
  [false, "Current"],
  [true, "Proposed"],
] as const;

export function XmlView(): JSX.Element {
  const { place, proposal, current, searches } = useWorkspace();
  const proposed = proposal.value?.cib;
  const cib = (place.value.inProposal ? proposed : undefined) ?? current;
  const [search, reveal] = [searches.xml, useSignal(false)];
  const source = (reveal.value && cib.sourceWithPasswords.answer.value) || cib.source.value;
  const listing = (): JSX.Element => <Listing source={source} marked={hit ?? linked} />;
  const hits = useMemo(() => source.search(search.value), [source, search.value]);

  const [firstSearch] = useState(search.value);
  // A search marks its hits in turn, until a link leads somewhere else.
  const [searchedAt, setSearchedAt] = useState<Place>();
  useSignalEffect(() => {
    if (search.value !== firstSearch) setSearchedAt(place.peek());
  });
  const [cursor, setCursor] = useState({ hits, at: 0 });
  const at = cursor.hits === hits ? cursor.at : 0;
  const step = (direction: number): void => {
    setSearchedAt(place.value);
    setCursor({ hits, at: (at + direction + hits.length) % hits.length });
  };
  const linked = source.rowOf(place.value);
  const hit = searchedAt === place.value || linked === undefined ? hits[at] : undefined;
  return (
    <>
      <div class="toolbar">
        {proposed && (
          <Segmented
            label="File"
            options={FILES}
            value={cib !== current}
            onChange={(inProposal) => (place.value = { inProposal })}
          />
        )}
        <Checkbox label="Show passwords" on={reveal} />
        <span class="spacer" />
        {search.value && (
          <span class="muted">{hits.length > 0 ? `${at + 1} of ${hits.length}` : "Not found"}</span>
        )}
        <SearchBox label="Find in the XML" text={search} onStep={step} />
      </div>
      {reveal.value ? (
        <Await query={cib.sourceWithPasswords} doing="Unpacking…">
          {listing}
        </Await>
      ) : (
        <Await query={cib.validation} doing="Unpacking…">
          {listing}
        </Await>
      )}
    </>
  );
}
