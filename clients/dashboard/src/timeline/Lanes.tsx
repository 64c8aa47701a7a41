import type { JSX } from "preact";
import type {
  HistoryEntry,
  HistoryIncident,
  HistoryLane,
  HistoryResponse,
  HistorySpan,
} from "../gen/api/history_pb";
import type { Tone } from "../ui/Badge";
import { usePage } from "../ui/layout";
import { list, matches } from "../ui/words";
import { Axis, clock } from "./axis";
import { openMoment } from "./moment";
import type { Timeline } from "./state";

const TONES: Record<string, Tone> = {
  running: "good",
  online: "good",
  promoted: "promoted",
  unpromoted: "warn",
  standby: "info",
  maintenance: "info",
  down: "bad",
  unclean: "bad",
  fenced: "warn",
};

interface Props {
  timeline: Timeline;
  history: HistoryResponse;
  /** Those that the lanes are to cover. */
  incidents: HistoryIncident[];
  from: string;
  to: string;
}

function labelOf({ state, nodes, promotedNodes }: HistorySpan): string {
  const places = promotedNodes.length > 0 ? promotedNodes : nodes;
  if (places.length === 0) return state;
  return state === "running" ? list(places) : `${state} on ${list(places)}`;
}

/** The input whose plan led to the span, or that first shows it. */
function entryBehind(span: HistorySpan, entries: HistoryEntry[]): HistoryEntry | undefined {
  const inputs = entries.filter((entry) => !entry.problem);
  const earlier = inputs.filter((entry) => Date.parse(entry.time) <= Date.parse(span.from));
  return earlier.at(-1) ?? inputs[0];
}

export function Lanes({ timeline, history, incidents, from, to }: Props): JSX.Element {
  const isShown = (span: HistorySpan): boolean =>
    Date.parse(span.to) >= Date.parse(from) && Date.parse(span.from) <= Date.parse(to);
  const all = [
    ...history.nodes.map((lane) => ({ lane, kind: "node" as const })),
    ...history.services.map((lane) => ({ lane, kind: "resource" as const })),
  ].filter(({ lane }) => matches([lane.name, lane.parent], timeline.search.value));
  const { shown, more } = usePage(all, 30, "lanes");
  const starts = shown.flatMap(({ lane }) => lane.spans.filter(isShown).map((span) => span.from));
  const times = [from, to, ...incidents.map((incident) => incident.from), ...starts];
  const axis = new Axis(times.filter((time) => Date.parse(time) >= Date.parse(from)));

  const spanOf = (lane: HistoryLane, kind: "node" | "resource", span: HistorySpan): JSX.Element => {
    const left = axis.at(span.from);
    const right = span === lane.spans.at(-1) ? 100 : axis.at(span.to);
    const words = `${lane.name} from ${clock(span.from)}: ${labelOf(span)}`;
    const entry = (): HistoryEntry | undefined => entryBehind(span, history.entries);
    return (
      <button
        type="button"
        class={`span ${TONES[span.state] ?? "neutral"} ${left === right ? "brief" : ""}`}
        style={{ left: `${left}%`, width: `${right - left}%` }}
        title={words}
        aria-label={words}
        onClick={() => openMoment(timeline, entry(), { kind, id: lane.name })}
      >
        {labelOf(span)}
      </button>
    );
  };

  return (
    <div class="card lanes">
      <div class="lane marks">
        <span class="muted">Incidents</span>
        <div>
          {incidents.map(({ number, from, summary }) => (
            <button
              key={number}
              type="button"
              class="mark"
              style={{ left: `${axis.at(from)}%` }}
              title={`${clock(from)}: ${summary}`}
              aria-label={`Incident ${number}`}
              aria-pressed={timeline.chosen.value === number}
              onClick={() => (timeline.chosen.value = number)}
            >
              {number}
            </button>
          ))}
        </div>
      </div>
      {shown.map(({ lane, kind }) => (
        <div key={kind + lane.name} class={`lane of-${kind}`}>
          <span class="name" title={lane.name}>
            {lane.name}
          </span>
          <div>{lane.spans.filter(isShown).map((span) => spanOf(lane, kind, span))}</div>
        </div>
      ))}
      <div class="lane ends muted">
        <span />
        <div>
          <span>{clock(from)}</span>
          <span>{clock(to)} UTC; quiet times are shortened</span>
        </div>
      </div>
      {more}
    </div>
  );
}
