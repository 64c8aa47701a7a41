import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Await } from "../shell/Await";
import { useWorkspace } from "../state/workspace";
import { Checkbox, SearchBox, Segmented } from "../ui/controls";
import { Listing } from "./Listing";
import { Source } from "./source";

const FILES = [
  [false, "Current"],
  [true, "Proposed"],
] as const;

export function XmlView(): JSX.Element {
  const { place, proposal, current } = useWorkspace();
  const cib = (place.value.inProposal ? proposal.value : undefined) ?? current;
  const [search, reveal] = [useSignal(""), useSignal(false)];
  const masked = cib.source.value;
  const text = reveal.value ? cib.textWithPasswords.answer.value : undefined;
  const source = useMemo(() => (text === undefined ? masked : new Source(text)), [masked, text]);
  const listing = (): JSX.Element => (
    <Listing source={source} marked={hit ?? source.rowOf(place.value)} />
  );
  const hits = useMemo(() => source.search(search.value), [source, search.value]);

  // A search marks its hits in turn, until a link leads somewhere else.
  const searchedAt = useMemo(() => ({ hits, place: place.peek() }), [hits, place]);
  const [cursor, setCursor] = useState({ hits, at: 0 });
  const at = cursor.hits === hits ? cursor.at : 0;
  const step = (direction: number): void =>
    setCursor({ hits, at: (at + direction + hits.length) % hits.length });
  const hit = searchedAt.place === place.value ? hits[at] : undefined;
  return (
    <>
      <div class="toolbar">
        {proposal.value && (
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
        <Await query={cib.textWithPasswords} doing="Unpacking…">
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
