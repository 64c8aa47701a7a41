import type { JSX } from "preact";
import type { PlanResponse } from "../gen/api/plan_pb";
import { Section, usePage } from "../ui/layout";

/** What the net effects do not show: outages, aims that are missed, and the next recheck. */
export function Outlook({ plan }: { plan: PlanResponse }): JSX.Element | null {
  const lost = new Set(
    plan.effects.filter((one) => one.lost || one.lostPromoted).map(({ resource }) => resource),
  );
  const outages = plan.outages.filter(
    ({ lastStep, resources }) => lastStep !== undefined || resources.some((id) => !lost.has(id)),
  );
  const recheck = plan.nextRecheck?.description;
  const lines = [
    ...outages.map(({ description }) => description),
    ...plan.missedAims.map(({ step, outcome, reason }) => `Step ${step}: ${reason || outcome}`),
    ...(recheck ? [`At the next recheck, ${recheck}`] : []),
  ];
  const page = usePage(lines, 4);
  if (lines.length === 0) return null;
  return (
    <Section title="On the way" count={lines.length}>
      <ul class="notes warnings">
        {page.shown.map((line, i) => (
          <li key={i}>{line}</li>
        ))}
      </ul>
      {page.more}
    </Section>
  );
}
