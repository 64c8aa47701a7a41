import type { JSX } from "preact";
import { useWorkspace } from "../state/workspace";
import { Assumptions, Warnings } from "./notes";
import { Rounds } from "./Rounds";
import { ScenarioList } from "./ScenarioList";

export function Sidebar(): JSX.Element {
  const { value: plan, busy } = useWorkspace().plan.value;
  return (
    <aside class="sidebar" aria-label="What if">
      <ScenarioList />
      {plan && (
        <div class="awaited" aria-busy={busy}>
          <Warnings diagnostics={plan.diagnostics} />
          <Rounds plan={plan} />
          <Assumptions assumptions={plan.assumptions} />
        </div>
      )}
    </aside>
  );
}
