import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { HistoryIncident, HistoryResponse } from "../gen/api/history_pb";
import { ReportScreen } from "../shell/ReportScreen";
import { Verdict } from "../shell/Verdict";
import { Button } from "../ui/Button";
import { SearchBox } from "../ui/controls";
import { Section } from "../ui/layout";
import { plural } from "../ui/words";
import { clock } from "./axis";
import { Entries } from "./Entries";
import { Lanes } from "./Lanes";
import type { Timeline } from "./state";

/** More marks than this do not fit beside each other. */
const INCIDENTS_AT_ONCE = 25;

interface Props {
  timeline: Timeline;
  history: HistoryResponse;
}

function Incident({
  timeline,
  history,
  incident,
}: Props & { incident: HistoryIncident }): JSX.Element {
  const isOpen = timeline.chosen.value === incident.number;
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => void (isOpen && item.current?.scrollIntoView({ block: "nearest" })), [isOpen]);
  const entries = isOpen ? history.entries.filter((one) => one.incident === incident.number) : [];
  return (
    <li ref={item}>
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => (timeline.chosen.value = isOpen ? undefined : incident.number)}
      >
        <span class="count">{incident.number}</span>
        <time>{clock(incident.from)}</time>
        <span>{incident.summary}</span>
      </button>
      {isOpen && <Entries timeline={timeline} entries={entries} />}
    </li>
  );
}

function Story({ timeline, history }: Props): JSX.Element {
  const all = history.incidents;
  const [end, setEnd] = useState(all.length);
  const start = Math.max(end - INCIDENTS_AT_ONCE, 0);
  const incidents = all.slice(start, end);
  const from = (start > 0 && all[start]?.from) || history.from;
  const to = all[end]?.from ?? history.to;
  const others = history.entries.filter((entry) => entry.incident === 0);
  const tools = (
    <>
      {all.length > INCIDENTS_AT_ONCE && (
        <>
          <Button disabled={start === 0} onClick={() => setEnd(start)}>
            Earlier
          </Button>
          <Button
            disabled={end === all.length}
            onClick={() => setEnd(Math.min(end + INCIDENTS_AT_ONCE, all.length))}
          >
            Later
          </Button>
        </>
      )}
      <SearchBox label="Find a service or node" text={timeline.search} />
    </>
  );
  return (
    <div class="page">
      <Section title="Timeline" tools={tools}>
        <Lanes timeline={timeline} history={history} incidents={incidents} from={from} to={to} />
      </Section>
      {all.length > 0 && (
        <Section title="Incidents" count={all.length}>
          <ol class="card incidents">
            {incidents.map((incident) => (
              <Incident
                key={incident.number}
                timeline={timeline}
                history={history}
                incident={incident}
              />
            ))}
          </ol>
        </Section>
      )}
      {others.length > 0 && (
        <Section title="Other inputs" count={others.length}>
          <div class="card">
            <Entries timeline={timeline} entries={others} />
          </div>
        </Section>
      )}
    </div>
  );
}

export function TimelineScreen({ timeline }: { timeline: Timeline }): JSX.Element {
  return (
    <ReportScreen
      name={timeline.name}
      noun="the timeline"
      query={timeline.baseline}
      progress={(part) =>
        part?.total
          ? `Replayed ${part.done} of ${plural(part.total, "input")}…`
          : "Reading the inputs…"
      }
      download={{
        label: "Post-mortem",
        name: "post-mortem.md",
        make: (abort) => timeline.postMortem(abort),
      }}
    >
      {(history) => (
        <>
          <Verdict tone="info" detail={`Replayed as ${history.pacemakerReleases.join(", ")}.`}>
            {history.summary}
          </Verdict>
          <Story timeline={timeline} history={history} />
        </>
      )}
    </ReportScreen>
  );
}
