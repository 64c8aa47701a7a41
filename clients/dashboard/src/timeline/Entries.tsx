import type { JSX } from "preact";
import { type HistoryDecision, type HistoryEntry, HistoryOutcome } from "../gen/api/history_pb";
import { Badge, type Look } from "../ui/Badge";
import { Link } from "../ui/Button";
import { usePage } from "../ui/layout";
import { list, plural } from "../ui/words";
import { clock } from "./axis";
import { openMoment } from "./moment";
import type { Timeline } from "./state";

const OUTCOMES: Record<HistoryOutcome, Look> = {
  [HistoryOutcome.UNSPECIFIED]: { label: "Unknown", tone: "neutral" },
  [HistoryOutcome.UNKNOWN]: { label: "Unknown", tone: "neutral" },
  [HistoryOutcome.DONE]: { label: "Done", tone: "good" },
  [HistoryOutcome.INTERRUPTED]: { label: "Interrupted", tone: "warn" },
  [HistoryOutcome.FAILED]: { label: "Failed", tone: "bad" },
  [HistoryOutcome.BLOCKED]: { label: "Blocked", tone: "bad" },
};

function Decided({ decision }: { decision: HistoryDecision }): JSX.Element {
  return (
    <li>
      <b>{decision.description}</b> <Badge {...OUTCOMES[decision.outcome]} />{" "}
      {decision.outcomeDetail}
      {decision.why && <p class="muted">because {decision.why}</p>}
    </li>
  );
}

function Moment({ timeline, entry }: { timeline: Timeline; entry: HistoryEntry }): JSX.Element {
  const changes = usePage(entry.changes, 8, "changes");
  const decisions = usePage(entry.decisions, 8, "decisions");
  return (
    <li class="moment">
      <header>
        <time>{clock(entry.time)}</time>
        <code class="muted">{entry.input}</code>
        {entry.side.length > 0 && <Badge label={`Side of ${list(entry.side)}`} tone="warn" />}
        {!entry.problem && (
          <Link onClick={() => openMoment(timeline, entry)}>Open this moment</Link>
        )}
      </header>
      {entry.problem && <p class="warn">{entry.problem}</p>}
      <ul>
        {changes.shown.map((change, i) => (
          <li key={i}>{change.description}</li>
        ))}
      </ul>
      {changes.more}
      <ul>
        {decisions.shown.map((decision, i) => (
          <Decided key={i} decision={decision} />
        ))}
      </ul>
      {decisions.more}
      {entry.unplanned.length > 0 && (
        <p class="warn">Not in this plan, but done: {list(entry.unplanned, 6)}</p>
      )}
      {entry.idleInputs > 0 && (
        <p class="muted">Then {plural(entry.idleInputs, "input")} with nothing new.</p>
      )}
    </li>
  );
}

export function Entries(props: { timeline: Timeline; entries: HistoryEntry[] }): JSX.Element {
  const { shown, more } = usePage(props.entries, 20, "inputs");
  return (
    <>
      <ol class="moments">
        {shown.map((entry) => (
          <Moment key={`${entry.kind} ${entry.input}`} timeline={props.timeline} entry={entry} />
        ))}
      </ol>
      {more}
    </>
  );
}
