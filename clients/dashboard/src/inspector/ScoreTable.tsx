import { Check } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { PROMOTED } from "../cluster/looks";
import type { PlacementExplanation, ScoreStep } from "../gen/api/explain_pb";
import { XmlLink } from "../shell/links";
import { Badge } from "../ui/Badge";
import { usePage } from "../ui/layout";
import { score } from "../ui/words";

const TIE_BREAKS: Record<string, string> = {
  "preferred-node": "the node that it was meant for",
  "current-node": "the node that it already runs on",
  "more-capacity": "the node with more free capacity",
  "fewer-resources": "the node with fewer resources",
  "node-name": "the node whose name comes first",
};

function amountOf({ amount, overwrites }: ScoreStep): string {
  if (overwrites) return `= ${score(amount)}`;
  return amount < 0 ? score(amount) : `+${score(amount)}`;
}

/** A total and its steps. That a score starts from 0 goes without saying. */
function Tally({
  total,
  steps,
  children,
}: {
  total: number;
  steps: ScoreStep[];
  children: ComponentChildren;
}): JSX.Element {
  return (
    <tbody>
      <tr>
        <th scope="rowgroup">{children}</th>
        <td class={total < 0 ? "number total bad" : "number total"}>{score(total)}</td>
      </tr>
      {steps.slice(steps[0]?.total === 0 && !steps[0].xmlId ? 1 : 0).map((step, i) => (
        <tr key={i} class="step">
          <td>
            {step.label} <XmlLink xmlId={step.xmlId} line={step.line} />
          </td>
          <td class="number">{amountOf(step)}</td>
        </tr>
      ))}
    </tbody>
  );
}

/** Each node's score, best first, with the steps that made it. */
export function ScoreTable({ placement }: { placement: PlacementExplanation }): JSX.Element {
  const { scores, tieBreak, promotion } = placement;
  const page = usePage(
    scores.toSorted((a, b) => Number(b.chosen) - Number(a.chosen) || b.score - a.score),
    6,
  );
  if (scores.length === 0) return <p class="muted">No node was a candidate.</p>;
  return (
    <>
      <div class="card">
        <table class="scores">
          {page.shown.map(({ node, score, steps, chosen, unavailable }) => (
            <Tally key={node} total={score} steps={steps}>
              {node} {chosen && <Badge label="Chosen" tone="good" icon={Check} />}
              {unavailable && <Badge label={unavailable} tone="neutral" />}
            </Tally>
          ))}
        </table>
        {page.more}
      </div>
      {tieBreak && <p class="muted">The tie went to {TIE_BREAKS[tieBreak] ?? tieBreak}.</p>}
      {promotion && (
        <div class="card">
          <table class="scores">
            <Tally total={promotion.rank} steps={promotion.steps}>
              Rank for promotion {promotion.chosen && <Badge {...PROMOTED} />}
            </Tally>
          </table>
        </div>
      )}
    </>
  );
}
