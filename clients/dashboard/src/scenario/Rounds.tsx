import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { Role } from "../gen/api/cluster_pb";
import type { PlanResponse, Round } from "../gen/api/plan_pb";
import { type Decision, DecisionKind } from "../gen/api/transition_pb";
import { useWorkspace } from "../state/workspace";
import { Link } from "../ui/Button";
import { Section, usePage } from "../ui/layout";
import { duration, plural } from "../ui/words";

/** The decisions that leave an instance running, and do not name its role themselves. */
const ARRIVALS = [
  DecisionKind.START,
  DecisionKind.RESTART,
  DecisionKind.MOVE,
  DecisionKind.MIGRATE,
  DecisionKind.RECOVER,
];

function whereOf({ fromNode, toNode, fenceAction, kind, toRole }: Decision): string {
  if (fenceAction) return fenceAction;
  const ends = [...new Set([fromNode, toNode])].filter(Boolean);
  const nodes = ends.length === 1 ? `on ${ends.join()}` : ends.join(" → ");
  // An instance that stops can still carry the role that it was meant to get.
  const promoted = toRole === Role.PROMOTED && toNode !== "" && ARRIVALS.includes(kind);
  return promoted ? `${nodes}, promoted` : nodes;
}

export function Decisions({ decisions }: { decisions: Decision[] }): JSX.Element {
  const page = usePage(decisions, 8);
  return (
    <>
      <ul class="decisions">
        {page.shown.map((decision, i) => (
          <li key={i} title={decision.reason && `Due to ${decision.reason}`}>
            <span class="verb">
              {decision.fenceAction === "on"
                ? "unfence"
                : DecisionKind[decision.kind].toLowerCase()}
            </span>
            <span>
              <b>{decision.resource || decision.node}</b>{" "}
              <span class="muted">{whereOf(decision)}</span>
            </span>
          </li>
        ))}
      </ul>
      {page.more}
    </>
  );
}

/** What is blocked in a round may yet be done in a later one, so only the last word on it is shown. */
export function carriedOut({ decisions }: Round): Decision[] {
  return decisions.filter(({ blocked }) => !blocked);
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
          {round.step > 0 && `after step ${round.step}, `}
          {plural(carriedOut(round).length, "decision")}
          {round.side.length > 0 && `, on the side of ${round.side.join(", ")}`}
          {!round.hasQuorum && ", no quorum"}
        </span>
      </summary>
      <Decisions decisions={carriedOut(round)} />
      {round.handovers.slice(0, 8).map((handover) => (
        <p key={handover} class="muted">
          {handover}
        </p>
      ))}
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
      {plan.estimate && (
        <p class="muted">
          Going by the CIB’s history, it takes about{" "}
          <b>{duration(Math.ceil(plan.estimate.seconds) * 1000)}</b>
          {plan.fencedNodes.length > 0 && ", not counting the fencing"}.
        </p>
      )}
    </Section>
  );
}

export function Blocked({ plan }: { plan: PlanResponse }): JSX.Element | null {
  if (plan.blocked.length === 0) return null;
  return (
    <Section title="Wanted, but cannot be done" count={plan.blocked.length}>
      <Decisions decisions={plan.blocked} />
    </Section>
  );
}
