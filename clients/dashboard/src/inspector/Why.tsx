import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import type { ExplainResponse, Reason } from "../gen/api/explain_pb";
import type { PlanResponse } from "../gen/api/plan_pb";
import { Scheduler } from "../gen/api/scheduler_pb";
import { toScenario } from "../scenario/entries";
import { Await } from "../shell/Await";
import { XmlLink } from "../shell/links";
import { useQuery } from "../state/use-query";
import { type Selection, useWorkspace } from "../state/workspace";
import { Select } from "../ui/controls";
import { Section, usePage } from "../ui/layout";
import { ScoreTable } from "./ScoreTable";

/** The direct causes in a depth-first list, each with its own causes below it. */
export function Causes({ reasons }: { reasons: Reason[] }): JSX.Element | null {
  const starts = reasons.flatMap(({ depth }, i) => (depth === reasons[0]?.depth ? i : []));
  if (starts.length === 0) return null;
  return (
    <ul class="causes">
      {starts.map((start, i) => {
        const [reason, ...below] = reasons.slice(start, starts[i + 1]);
        return (
          <li key={start}>
            {reason?.message} <XmlLink xmlId={reason?.xmlId} line={reason?.line} />
            <Causes reasons={below} />
          </li>
        );
      })}
    </ul>
  );
}

function Explanation({ answer }: { answer: ExplainResponse }): JSX.Element {
  const page = usePage(answer.reasons, 12);
  return (
    <>
      <p class="headline">{answer.headline}</p>
      <Causes reasons={page.shown} />
      {page.more}
      {answer.truncated && !page.more && <p class="muted">The causes go on beyond these.</p>}
    </>
  );
}

function Scores({ answer: { placements } }: { answer: ExplainResponse }): JSX.Element | null {
  const [chosen, setChosen] = useState("");
  const placement = placements.find(({ resource }) => resource === chosen) ?? placements[0];
  if (!placement) return null;
  const options = placements.map(
    ({ resource, node }) =>
      [resource, node ? `${resource} on ${node}` : `${resource}, stopped`] as const,
  );
  const tools = placements.length > 1 && (
    <Select label="Instance" options={options} value={placement.resource} onChange={setChosen} />
  );
  return (
    <Section title="Scores by node" tools={tools}>
      <ScoreTable placement={placement} />
    </Section>
  );
}

export function Why({ kind, id, plan }: Selection & { plan: PlanResponse }): JSX.Element {
  const workspace = useWorkspace();
  const { scenario } = workspace;
  const node = useSignal(kind === "node" ? id : "");
  // A round is chosen within one scenario; another may not have it.
  const pinned = useSignal({ round: 0, of: scenario.value });
  const query = useQuery((signal) => {
    const request = {
      resource: kind === "resource" ? id : "",
      node: node.value,
      round: pinned.value.of === scenario.value ? pinned.value.round : 0,
      scenario: toScenario(scenario.value),
    };
    return call(Scheduler.method.explain, request, workspace.options(signal));
  });

  const { round = 0, rounds = 0 } = query.answer.value ?? {};
  const nodes = plan.after?.nodes.map(({ name }) => [name, `Why not on ${name}?`] as const) ?? [];
  const tools = (
    <>
      {rounds > 1 && (
        <Select
          label="Round to explain"
          options={Array.from(
            { length: rounds },
            (_, i) => [i + 1, i < plan.rounds.length ? `Round ${i + 1}` : "At the end"] as const,
          )}
          value={round}
          onChange={(to) => (pinned.value = { round: to, of: scenario.value })}
        />
      )}
      {kind === "resource" && (
        <Select
          label="Question"
          options={[["", "Why is it so?"], ...nodes]}
          value={node.value}
          onChange={(to) => (node.value = to)}
        />
      )}
    </>
  );
  return (
    <>
      <Section title="Why" tools={tools}>
        <Await query={query} doing="Explaining…">
          {(answer) => <Explanation answer={answer} />}
        </Await>
      </Section>
      <div class="awaited" aria-busy={query.answer.busy}>
        {kind === "resource" && query.answer.value && <Scores answer={query.answer.value} />}
      </div>
    </>
  );
}
