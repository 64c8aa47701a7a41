import { Funnel, Workflow } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { resourceIds } from "../cluster/resources";
import type { PlanResponse } from "../gen/api/plan_pb";
import { Await } from "../shell/Await";
import { useWorkspace } from "../state/workspace";
import { Checkbox, SearchBox, Select } from "../ui/controls";
import { Busy, Empty } from "../ui/layout";
import { duration, matches, plural } from "../ui/words";
import { ActionCard } from "./ActionCard";
import { Canvas } from "./Canvas";
import { type Box, type Picture, subtitleOf, titleOf } from "./picture";

export function RoundSelect({ plan }: { plan: PlanResponse }): JSX.Element {
  const { graph } = useWorkspace();
  const options = plan.rounds.map(
    (_, i) => [i, `Round ${i + 1} of ${plan.rounds.length}`] as const,
  );
  return (
    <Select
      label="Round"
      options={options}
      value={graph.roundOf(plan)}
      onChange={(round) => (graph.round.value = round)}
    />
  );
}

function Filters({ plan }: { plan: PlanResponse }): JSX.Element {
  const { graph } = useWorkspace();
  const options = useMemo(
    () => [
      ["", "All resources"] as const,
      ...resourceIds(plan.before, plan.after).map((id) => [id, id] as const),
    ],
    [plan],
  );
  return (
    <>
      <RoundSelect plan={plan} />
      <Select
        label="Filter by resource"
        options={options}
        value={graph.resourceOf(plan)}
        onChange={(id) => (graph.resource.value = id)}
      />
      <Checkbox label="Pseudo-actions" on={graph.showPseudo} />
      <Checkbox label="Probes" on={graph.showProbes} />
    </>
  );
}

function Legend({ plan, shown }: { plan: PlanResponse; shown: number }): JSX.Element {
  const total = plan.rounds[useWorkspace().graph.roundOf(plan)]?.actionCount ?? 0;
  const { totalTimeoutSeconds = 0, caveat } = plan.criticalPath ?? {};
  return (
    <footer class="legend">
      <span title={caveat}>
        <b class="warn">◆</b> Critical path: {duration(totalTimeoutSeconds * 1000)} of timeouts in
        all rounds
      </span>
      <span class="spacer" />
      <span>
        {shown} of {plural(total, "action")} shown
      </span>
    </footer>
  );
}

function findBoxes(picture: Picture | undefined, search: string): Box[] {
  if (!picture || !search.trim()) return [];
  return picture.boxes.filter(({ action }) =>
    matches([`${titleOf(action)} ${subtitleOf(action)}`, action.key], search),
  );
}

function RoundGraph({ plan }: { plan: PlanResponse }): JSX.Element {
  const { graph, searches } = useWorkspace();
  const { value: picture, busy } = graph.picture.answer;
  const [search, selected] = [searches.graph, graph.selected.value];
  const hits = useMemo(() => findBoxes(picture, search.value), [picture, search.value]);
  const found = useMemo(() => new Set(hits.map((box) => box.action.id)), [hits]);

  const choose = (box: Box | undefined, visit: boolean): void =>
    void (graph.chosen.value = box && { box, visit });
  const step = (direction: number): void => {
    const at = selected ? hits.indexOf(selected.box) : -1;
    choose(hits.at(at < 0 && direction < 0 ? -1 : (at + direction) % hits.length), true);
  };
  const canvas = (shown: Picture): JSX.Element =>
    shown.boxes.length === 0 ? (
      <Empty icon={Funnel} title="No action passes the filters" />
    ) : (
      <Canvas
        picture={shown}
        found={found}
        selected={selected?.box.action.id}
        target={selected?.visit ? selected : undefined}
        onSelect={(id) =>
          choose(
            shown.boxes.find((box) => box.action.id === id),
            false,
          )
        }
      />
    );
  return (
    <>
      <div class="toolbar">
        <Filters plan={plan} />
        <span class="spacer" />
        {busy && picture && <Busy>Laying out…</Busy>}
        {search.value && <span class="muted">{hits.length} found</span>}
        <SearchBox label="Find an action" text={search} onStep={step} />
      </div>
      <div class="stage">
        <Await query={graph.picture} doing="Laying out…">
          {canvas}
        </Await>
        {picture && selected && (
          <ActionCard
            picture={picture}
            box={selected.box}
            onVisit={(box) => choose(box, true)}
            onClose={() => choose(undefined, false)}
          />
        )}
      </div>
      <Legend plan={plan} shown={picture?.boxes.length ?? 0} />
    </>
  );
}

export function GraphView(): JSX.Element {
  const workspace = useWorkspace();
  // The verdict above says what is wrong.
  if (workspace.plan.value.problem) return <Empty icon={Workflow} title="No graph" />;
  return (
    <Await query={workspace.graph.plan} doing="Fetching the graph…">
      {(plan) =>
        plan.rounds.some((round) => round.actionCount > 0) ? (
          <RoundGraph plan={plan} />
        ) : (
          <Empty icon={Workflow} title="The cluster has nothing to do">
            <p>Add an event or an edit to the scenario, and its transition graph appears here.</p>
          </Empty>
        )
      }
    </Await>
  );
}
