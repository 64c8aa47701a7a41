import { batch } from "@preact/signals";
import { SearchX, X } from "lucide-preact";
import type { JSX } from "preact";
import { Resources } from "../cluster/resources";
import { Impact, type SweepResult } from "../gen/api/sweep_pb";
import { SETTLE, describe, entriesOf } from "../scenario/entries";
import { Assumptions, Warnings } from "../scenario/notes";
import { ProblemNote } from "../shell/Await";
import { Verdict } from "../shell/Verdict";
import { type Workspace, useWorkspace } from "../state/workspace";
import { Badges } from "../ui/Badge";
import { Button } from "../ui/Button";
import { SearchBox, Segmented } from "../ui/controls";
import { Empty } from "../ui/layout";
import { matches } from "../ui/words";
import { HeatMap, IMPACTS, wordsOf } from "./HeatMap";
import type { Sweep } from "./state";

const FAILURES = [
  ["nodes", "Nodes"],
  ["pairs", "Pairs of nodes"],
  ["resources", "Resources"],
  ["stops", "Failed stops"],
  ["starts", "Failed starts"],
] as const;

const LEGEND = [
  Impact.SPLIT_BRAIN,
  Impact.LOST,
  Impact.LOST_PROMOTED,
  Impact.COLLATERAL,
  Impact.DEGRADED,
  Impact.RECOVERED,
].map((impact) => IMPACTS[impact]);

function openScenario(workspace: Workspace, { step }: SweepResult, resource?: string): void {
  const after = workspace.sweep.after.value;
  // The sweep lets the cluster finish what is pending before each failure.
  const pending = workspace.baseline.answer.value?.rounds.some((round) => round.actionCount > 0);
  const first = after.length === 0 && pending ? [SETTLE] : after;
  batch(() => {
    workspace.scenario.set([...first, ...(step ? entriesOf(step) : [])]);
    workspace.sweep.startAfter(after);
    workspace.selection.value =
      resource === undefined ? undefined : { kind: "resource", id: resource };
    workspace.view.value = "cluster";
  });
}

/** What the verdict does not speak of. */
function limitsOf({ sweep, scenario }: Workspace): string {
  return [
    sweep.after.value !== scenario.value &&
      scenario.value.length > 0 &&
      "This leaves out the scenario, or its end.",
    sweep.failures.value !== "nodes" && "Partitions are tried under Nodes.",
  ]
    .filter(Boolean)
    .join(" ");
}

function Progress({ sweep: { results, total, verdict } }: { sweep: Sweep }): JSX.Element {
  const workspace = useWorkspace();
  if (!verdict) {
    return (
      <Verdict tone="info" busy>
        {total > 0 ? `Tried ${results.length} of ${total} failures…` : "Starting the sweep…"}
        <progress aria-label="Failures tried" max={total || 1} value={results.length} />
      </Verdict>
    );
  }
  const worst = results.reduce<Impact>(
    (most, { impact }) => (impact > most ? impact : most),
    Impact.RECOVERED,
  );
  return (
    <Verdict
      tone={
        !verdict.survivesAnyNode ||
        verdict.fatalFailures.length > 0 ||
        worst >= Impact.LOST_PROMOTED
          ? "bad"
          : worst === Impact.COLLATERAL
            ? "warn"
            : "good"
      }
      detail={limitsOf(workspace)}
    >
      {verdict.summary}
    </Verdict>
  );
}

function StartingPoint(): JSX.Element {
  const { sweep, scenario } = useWorkspace();
  const after = sweep.after.value;
  return (
    <>
      {after.length > 0 && (
        <Button icon={X} title="Sweep the cluster as it is" onClick={() => sweep.startAfter([])}>
          <span class="name">After: {describe(after)}</span>
        </Button>
      )}
      {scenario.value.length > 0 && after !== scenario.value && (
        <Button title={describe(scenario.value)} onClick={() => sweep.startAfter(scenario.value)}>
          Sweep after the scenario
        </Button>
      )}
    </>
  );
}

function worstFirst({ results, verdict }: Sweep): SweepResult[] {
  return (
    verdict?.ranking.flatMap((index) => results[index] ?? []) ??
    results.toSorted((a, b) => b.impact - a.impact)
  );
}

function Results({ sweep, search }: { sweep: Sweep; search: string }): JSX.Element | null {
  const workspace = useWorkspace();
  const state = Resources.of(workspace.baseline.answer.value?.after);
  const named = new Set(sweep.resources.filter((id) => matches(state.namesOf(id), search)));
  const says = (result: SweepResult): boolean => matches(wordsOf(result), search);
  const results = worstFirst(sweep).filter(
    (result) => says(result) || result.effects.some(({ resource }) => named.has(resource)),
  );
  if (results.length === 0)
    return sweep.verdict ? <Empty icon={SearchX} title="No such failures" /> : null;
  const fix = (result: SweepResult, resource: string): void =>
    batch(() => {
      openScenario(workspace, result, resource);
      workspace.fixing.value = resource;
    });
  return (
    <HeatMap
      results={results}
      resources={results.some(says) ? sweep.resources : [...named]}
      onOpen={(result, resource) => openScenario(workspace, result, resource)}
      onFix={fix}
    />
  );
}

export function SweepView(): JSX.Element {
  const workspace = useWorkspace();
  const { failures, byAttribute, result } = workspace.sweep;
  const search = workspace.searches.resilience;
  const { value: sweep, problem } = result.answer;
  return (
    <>
      {sweep && !problem && <Progress sweep={sweep} />}
      {problem && (
        <ProblemNote problem={problem}>
          {!!sweep?.results.length && (
            <span class="muted">
              Only {sweep.results.length} of {sweep.total} failures were tried.
            </span>
          )}
          <Button onClick={result.retry}>Try again</Button>
        </ProblemNote>
      )}
      <div class="toolbar">
        <Segmented
          label="What fails"
          options={FAILURES}
          value={failures.value}
          onChange={(to) => (failures.value = to)}
        />
        <input
          type="text"
          class="attribute"
          aria-label="Also fail the nodes that share this attribute"
          title="Also fail, and cut off, the nodes that share a value of this attribute"
          placeholder="By attribute"
          spellcheck={false}
          value={byAttribute.value}
          onChange={(event) => (byAttribute.value = event.currentTarget.value.trim())}
        />
        <StartingPoint />
        <span class="spacer" />
        <SearchBox label="Find a failure or resource" text={search} />
      </div>
      <div class="page">
        {sweep && <Results sweep={sweep} search={search.value} />}
        {sweep && <Warnings title="Warnings" diagnostics={sweep.diagnostics} />}
        {sweep && <Assumptions assumptions={sweep.assumptions} />}
      </div>
      <footer class="legend">
        <Badges looks={LEGEND} />
        <span class="spacer" />
        An empty cell is untouched. Click a cell to open its scenario.
      </footer>
    </>
  );
}
