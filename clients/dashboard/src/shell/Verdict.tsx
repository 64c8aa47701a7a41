import { CircleCheck, Info, LoaderCircle, OctagonAlert, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { EffectKind, Ending } from "../gen/api/effects_pb";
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

function toneOf({ ending, effects, fencedNodes }: PlanResponse): Props["tone"] {
  const touched = effects.filter((effect) => effect.kind !== EffectKind.UNTOUCHED);
  const harm = touched.some(
    ({ lost, lostPromoted, kind }) => lost || lostPromoted || kind === EffectKind.BLOCKED,
  );
  if (harm || ending !== Ending.QUIET) return "bad";
  if (fencedNodes.length > 0 || touched.some((effect) => effect.interrupted)) return "warn";
  return touched.length > 0 ? "info" : "good";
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
  return (
    <Verdict tone={toneOf(plan)} busy={busy} detail={plan.endingReason}>
      {plan.summary}
    </Verdict>
  );
}
