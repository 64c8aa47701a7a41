import { CircleCheck, Info, LoaderCircle, OctagonAlert, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { type Effect, EffectKind, Ending } from "../gen/api/effects_pb";
import type { PlanResponse } from "../gen/api/plan_pb";
import { useWorkspace } from "../state/workspace";
import { Button } from "../ui/Button";
import { ProblemNote } from "./Await";

const ICONS = { good: CircleCheck, info: Info, warn: TriangleAlert, bad: OctagonAlert };

interface Props {
  tone: keyof typeof ICONS;
  busy?: boolean;
  detail?: string;
  children: ComponentChildren;
}

/** An answer in one sentence. */
export function Verdict({ tone, busy = false, detail, children }: Props): JSX.Element {
  const Icon = ICONS[tone];
  return (
    <div class={`verdict ${tone}`} role="status" aria-label="Verdict" aria-busy={busy}>
      {busy ? <LoaderCircle class="spin" /> : <Icon />}
      <p>
        {children}
        {detail && <small>{detail}</small>}
      </p>
    </div>
  );
}

/** A fence device that stops is not a service that is lost. */
export function isHarm({ kind, lost, lostPromoted, fenceDevice }: Effect): boolean {
  return !fenceDevice && (lost || lostPromoted || kind === EffectKind.BLOCKED);
}

function toneOf({
  ending,
  effects,
  fencedNodes,
  outages,
  missedAims,
  splitBrain,
  raceOutcomes,
  hazards,
  after,
}: PlanResponse): Props["tone"] {
  const touched = effects.filter((effect) => effect.kind !== EffectKind.UNTOUCHED);
  const possible = [...touched, ...raceOutcomes.flatMap((outcome) => outcome.effects)];
  const harm =
    splitBrain.length > 0 ||
    possible.some(isHarm) ||
    outages.some(({ lastStep }) => lastStep === undefined);
  if (harm || ending !== Ending.QUIET) return "bad";
  if (outages.length + missedAims.length + hazards.length > 0 || !after?.hasQuorum) return "warn";
  if (fencedNodes.length > 0 || touched.some((effect) => effect.interrupted)) return "warn";
  // That nothing happens does not mean that all is well, so a plan is never green.
  return "info";
}

export function PlanVerdict(): JSX.Element | null {
  const workspace = useWorkspace();
  const { value: plan, problem, busy } = workspace.plan.value;
  if (problem) {
    return (
      <ProblemNote problem={problem}>
        <Button onClick={workspace.retryPlan}>Try again</Button>
        <Button onClick={workspace.scenario.undo}>Undo the change</Button>
      </ProblemNote>
    );
  }
  if (!plan) return null;
  if (busy) {
    return (
      <Verdict tone="info" busy>
        Planning…
      </Verdict>
    );
  }
  const pending =
    workspace.scenario.value.length === 0 &&
    plan.rounds.some((round) => round.decisions.length > 0);
  const detail =
    plan.endingReason ||
    plan.missedAims[0]?.reason ||
    (pending ? "The cluster is about to do this anyway." : "");
  return (
    <Verdict tone={toneOf(plan)} detail={detail}>
      {plan.summary}
    </Verdict>
  );
}
