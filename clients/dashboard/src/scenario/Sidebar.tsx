import type { JSX } from "preact";
import { AnsweredAs } from "../settings/AnsweredAs";
import { useWorkspace } from "../state/workspace";
import { Assumptions, Warnings } from "./notes";
import { Blocked, Rounds } from "./Rounds";
import { ScenarioList } from "./ScenarioList";

export function Sidebar(): JSX.Element {
  const workspace = useWorkspace();
  const { value: plan, busy } = workspace.plan.value;
  // A warning that the scenario causes must not be lost among those that the CIB always draws.
  const standing = workspace.baseline.answer.value?.diagnostics ?? [];
  const known = new Set(standing.map(({ message }) => message));
  return (
    <aside class="sidebar" aria-label="What if">
      <ScenarioList />
      {plan && (
        <div class="awaited" aria-busy={busy}>
          <Warnings
            title="Warnings"
            diagnostics={plan.diagnostics.filter(({ message }) => !known.has(message))}
          />
          <Rounds plan={plan} />
          <Blocked plan={plan} />
          <AnsweredAs plan={plan} />
          <Assumptions assumptions={plan.assumptions} />
          <Warnings title="About this CIB" diagnostics={standing} />
        </div>
      )}
    </aside>
  );
}
