import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { Role } from "../gen/api/cluster_pb";
import type { PlanResponse, Round } from "../gen/api/plan_pb";
import { type Decision, DecisionKind } from "../gen/api/transition_pb";
import { useWorkspace } from "../state/workspace";
import { Link } from "../ui/Button";
import { Section, usePage } from "../ui/layout";
import { duration, plural } from "../ui/words";

function whereOf({ fromNode, toNode, fenceAction, kind, toRole }: Decision): string {
  if (fenceAction) return fenceAction;
  const ends = [...new Set([fromNode, toNode])].filter(Boolean);
  const nodes = ends.length === 1 ? `on ${ends.join()}` : ends.join(" → ");
  return toRole === Role.PROMOTED && kind !== DecisionKind.PROMOTE ? `${nodes}, promoted` : nodes;
}

function Decisions({ decisions }: { decisions: Decision[] }): JSX.Element {
  const page = usePage(
    decisions.toSorted((a, b) => Number(a.blocked) - Number(b.blocked)),
    8,
  );
  return (
    <>
      <ul class="decisions">
        {page.shown.map((decision, i) => (
          <li key={i} title={decision.reason && `Due to ${decision.reason}`}>
            <span class="verb">{DecisionKind[decision.kind].toLowerCase()}</span>
            <span>
              <b>{decision.resource || decision.node}</b>{" "}
              <span class="muted">{whereOf(decision)}</span>
              {decision.blocked && <b class="bad"> blocked</b>}
            </span>
          </li>
        ))}
      </ul>
      {page.more}
    </>
  );
}

function RoundItem({
  round,
  index,
  open,
}: {
  round: Round;
  index: number;
  open: boolean;
}): JSX.Element {
  const { graph, view } = useWorkspace();
  const showGraph = (): void =>
    batch(() => {
      graph.round.value = index;
      view.value = "graph";
    });
  return (
    <details open={open}>
      <summary>
        <b>Round {index + 1}</b>
        <span class="muted">
          {plural(round.decisions.length, "decision")}
          {round.side.length > 0 && `, on the side of ${round.side.join(", ")}`}
          {!round.hasQuorum && ", no quorum"}
        </span>
      </summary>
      <Decisions decisions={round.decisions} />
      {round.failures.map((failure) => (
        <p key={failure} class="bad">
          Here {failure}.
        </p>
      ))}
      <Link class="link more" onClick={showGraph}>
        Graph of {plural(round.actionCount, "action")}
      </Link>
    </details>
  );
}

export function Rounds({ plan }: { plan: PlanResponse }): JSX.Element | null {
  const page = usePage(plan.rounds, 10);
  if (plan.rounds.length === 0) return null;
  const { totalTimeoutSeconds = 0, caveat } = plan.criticalPath ?? {};
  return (
    <Section title="Rounds" count={plan.rounds.length}>
      {page.shown.map((round, i) => (
        <RoundItem key={i} round={round} index={i} open={plan.rounds.length <= 3} />
      ))}
      {page.more}
      {totalTimeoutSeconds > 0 && (
        <p class="muted">
          The timeouts on the critical path add up to <b>{duration(totalTimeoutSeconds * 1000)}</b>.{" "}
          {caveat}
        </p>
      )}
    </Section>
  );
}
