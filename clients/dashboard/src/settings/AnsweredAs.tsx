import type { JSX } from "preact";
import type { AgentModel, PlanResponse } from "../gen/api/plan_pb";
import { useWorkspace } from "../state/workspace";
import { Section, usePage } from "../ui/layout";
import { list } from "../ui/words";
import { SettingsButton } from "./SettingsDialog";

function nameOf({ agent, release, inUse }: AgentModel): string {
  if (!inUse) return `${agent}, without a model`;
  return release ? `${agent}, modelled on ${release}` : `${agent}, modelled`;
}

/** The release, the settings and the models of agents that an answer rests on. */
export function AnsweredAs({ plan }: { plan: PlanResponse }): JSX.Element {
  const { corosync, effectiveTime, timeZone } = useWorkspace().settings.value;
  const resources = new Map<string, string[]>();
  for (const model of plan.agentModels) {
    const name = nameOf(model);
    if (!resources.get(name)?.push(model.resource)) resources.set(name, [model.resource]);
  }
  const page = usePage([...resources], 6);
  return (
    <Section title="Answered as" tools={<SettingsButton look="link">Change</SettingsButton>}>
      <ul class="notes">
        <li>{plan.pacemakerRelease}</li>
        {corosync && <li>Quorum as in {corosync.name}</li>}
        {effectiveTime && <li>At {effectiveTime}</li>}
        {timeZone && <li>In the zone {timeZone}</li>}
        {page.shown.map(([name, ids]) => (
          <li key={name}>
            {name} <span class="muted">({list(ids)})</span>
          </li>
        ))}
      </ul>
      {page.more}
    </Section>
  );
}
