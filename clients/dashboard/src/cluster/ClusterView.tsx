import { useSignal } from "@preact/signals";
import { ChevronsDownUp, ChevronsUpDown, SearchX, Wrench, Unlink } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { FixButton } from "../fix/FixDialog";
import type { PlanResponse } from "../gen/api/plan_pb";
import { isHarm } from "../shell/Verdict";
import { useWorkspace } from "../state/workspace";
import { Badge } from "../ui/Badge";
import { IconButton } from "../ui/Button";
import { Checkbox, SearchBox, Segmented } from "../ui/controls";
import { Empty, Section, usePage } from "../ui/layout";
import { type Board, boardOf } from "./board";
import { NodeCard, StoppedCard } from "./cards";
import { EffectTable } from "./EffectTable";
import { type Filter, type Moment, changesIn, filtered } from "./filter";
import { Outlook } from "./Outlook";
import { Partitions } from "./Partitions";

const MOMENTS = [
  ["before", "Before"],
  ["both", "Changes"],
  ["after", "After"],
] as const;

/** Wide enough, within reason, for the longest name beside a badge that names a node. */
function cardWidth({ cards }: Board): number {
  const longest = (names: string[]): number =>
    names.reduce((most, name) => Math.max(most, name.length), 0);
  const characters =
    longest(cards.flatMap(({ rows }) => rows.map((row) => row.id))) +
    longest(cards.map((card) => card.name));
  return Math.min(360, Math.max(232, 130 + 6 * characters));
}

function Nodes({
  plan,
  board,
  filter,
}: {
  plan: PlanResponse;
  board: Board;
  filter: Filter;
}): JSX.Element {
  const allFolded = useSignal(false);
  const exceptions = useSignal<readonly string[]>([]);
  const page = usePage(board.cards, 64);
  const state = filter.moment === "before" ? plan.before : plan.after;
  const toggle = (name: string): void => {
    const others = exceptions.value.filter((other) => other !== name);
    exceptions.value = others.length < exceptions.value.length ? others : [...others, name];
  };
  const toggleAll = (): void => {
    allFolded.value = !allFolded.value;
    exceptions.value = [];
  };
  const tools = (
    <>
      {!state?.hasQuorum && <Badge label="No quorum" tone="bad" icon={Unlink} />}
      {state?.maintenanceMode && <Badge label="Maintenance mode" tone="warn" icon={Wrench} />}
      <IconButton
        icon={allFolded.value ? ChevronsUpDown : ChevronsDownUp}
        label={allFolded.value ? "Unfold all" : "Fold all"}
        onClick={toggleAll}
      />
    </>
  );
  return (
    <Section title="Nodes" count={board.cards.length} tools={tools}>
      <div class="board" style={{ "--card-width": `${cardWidth(board)}px` }}>
        {page.shown.map((card) => (
          <NodeCard
            key={card.name}
            card={card}
            moment={filter.moment}
            folded={!filter.search && allFolded.value !== exceptions.value.includes(card.name)}
            onFold={() => toggle(card.name)}
          />
        ))}
      </div>
      {page.more}
    </Section>
  );
}

function Cluster({ plan }: { plan: PlanResponse }): JSX.Element {
  const search = useWorkspace().searches.cluster;
  const [onlyChanges, moment] = [useSignal(false), useSignal<Moment>("both")];
  const filter = { moment: moment.value, search: search.value, onlyChanges: onlyChanges.value };
  const board = filtered(
    useMemo(() => boardOf(plan), [plan]),
    filter,
  );
  const effects = changesIn(plan, filter.search);
  // The card of what is stopped has the button too.
  const fix = effects.some(isHarm) && board.stopped.length === 0 && <FixButton />;
  return (
    <>
      <div class="toolbar">
        <Segmented
          label="Moment"
          options={MOMENTS}
          value={moment.value}
          onChange={(to) => (moment.value = to)}
        />
        <Checkbox label="Only what changes" on={onlyChanges} />
        <span class="spacer" />
        <SearchBox label="Find a node or resource" text={search} />
      </div>
      <div class="page">
        <Partitions plan={plan} />
        <Outlook plan={plan} />
        {effects.length > 0 && (
          <Section title="What changes" count={effects.length} tools={fix}>
            <EffectTable effects={effects} linked />
          </Section>
        )}
        {board.stopped.length > 0 && <StoppedCard rows={board.stopped} moment={filter.moment} />}
        {board.cards.length > 0 && <Nodes plan={plan} board={board} filter={filter} />}
        {board.cards.length + board.stopped.length + effects.length === 0 && (
          <Empty icon={SearchX} title="Nothing matches" />
        )}
      </div>
    </>
  );
}

export function ClusterView(): JSX.Element | null {
  const workspace = useWorkspace();
  const plan = workspace.plan.value.value;
  // The verdict above says what is wrong. An earlier answer here could be taken for this one.
  return plan ? (
    <Cluster plan={plan} />
  ) : (
    <Empty icon={SearchX} title="This scenario has no answer" />
  );
}
