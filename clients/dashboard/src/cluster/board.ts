// Lays the states before and after over each other: what is on each node, and what became of it.

import {
  type ClusterState,
  NodeKind,
  type NodeState,
  ResourceKind,
  type ResourceState,
  Role,
} from "../gen/api/cluster_pb";
import { EffectKind } from "../gen/api/effects_pb";
import type { PlanResponse } from "../gen/api/plan_pb";
import { type Decision, DecisionKind } from "../gen/api/transition_pb";
import { naturally } from "../ui/words";
import { Resources } from "./resources";

export type Change =
  | "arrives"
  | "leaves"
  | "starts"
  | "stops"
  | "promoted"
  | "demoted"
  | "restarts"
  | "reloads"
  | "blocked";

/** The instances of one resource on one node, at one time. */
export interface Presence {
  /** The instance with the highest role. */
  resource: ResourceState;
  count: number;
  failed: boolean;
}

export interface Row {
  id: string;
  holders: ResourceState[];
  before?: Presence;
  after?: Presence;
  change?: Change;
  /** The node that it arrives from or leaves for. */
  otherNode?: string;
}

export interface Card {
  name: string;
  before?: NodeState;
  after?: NodeState;
  fenced: boolean;
  rows: Row[];
}

export interface Board {
  cards: Card[];
  /** What runs nowhere, before or after. */
  stopped: Row[];
}

type Time = "before" | "after";
const NOWHERE = "";

/** By the resource's id and then by node. */
type Rows = Map<string, Map<string, Row>>;

function enter(rows: Rows, resources: Resources, time: Time): void {
  const all = resources.state?.resources ?? [];
  // A bundle's addresses and connections matter only when they fail.
  const shown = all.filter(
    (one) =>
      one.kind === ResourceKind.PRIMITIVE &&
      (one.failed || resources.partOfBundle(one) !== "helper"),
  );
  const running = new Set(
    shown.filter((one) => one.nodes.length > 0).map((one) => resources.shownId(one)),
  );
  for (const resource of shown) {
    const id = resources.shownId(resource);
    const places = rows.get(id) ?? new Map<string, Row>();
    rows.set(id, places);
    for (const node of running.has(id) ? resource.nodes : [NOWHERE]) {
      const host = resources.hostOf(node);
      const row = places.get(host) ?? { id, holders: resources.holdersOf(resource) };
      places.set(host, row);
      const seen = row[time] ?? { resource, count: 0, failed: false };
      row[time] = {
        resource: resource.role > seen.resource.role ? resource : seen.resource,
        count: seen.count + 1,
        failed: seen.failed || resource.failed,
      };
    }
  }
}

/** Marks what the two states show. Departures are paired with arrivals, in node order. */
function markDifferences(places: Map<string, Row>): void {
  const onNodes = [...places]
    .filter(([node]) => node !== NOWHERE)
    .sort(([a], [b]) => naturally(a, b));
  const gone = onNodes.filter(([, row]) => !row.after);
  const come = onNodes.filter(([, row]) => !row.before);
  const pair = (own: typeof gone, others: typeof gone, paired: Change, alone: Change): void =>
    own.forEach(([, row], i) => {
      row.otherNode = others[i]?.[0];
      row.change = row.otherNode === undefined ? alone : paired;
    });
  pair(gone, come, "leaves", "stops");
  pair(come, gone, "arrives", "starts");
  for (const [, row] of onNodes) {
    if (row.before && row.after) row.change = changeInPlace(row.before, row.after);
  }
  const nowhere = places.get(NOWHERE);
  if (nowhere && gone.length > 0) nowhere.change = "stops";
  if (nowhere && come.length > 0) nowhere.change = "starts";
}

function changeInPlace(before: Presence, after: Presence): Change | undefined {
  const [was, is] = [before, after].map(({ resource }) => resource.role === Role.PROMOTED);
  if (was !== is) return is ? "promoted" : "demoted";
  if (before.count !== after.count) return after.count > before.count ? "starts" : "stops";
  return undefined;
}

/** What a decision shows about a resource that ends up where it began. */
const PASSING_CHANGES: Partial<Record<DecisionKind, Change>> = {
  [DecisionKind.STOP]: "restarts",
  [DecisionKind.RESTART]: "restarts",
  [DecisionKind.RECOVER]: "restarts",
  [DecisionKind.MOVE]: "restarts",
  [DecisionKind.REPROMOTE]: "promoted",
  [DecisionKind.RELOAD]: "reloads",
};

function markDecisions(rows: Rows, plan: PlanResponse, before: Resources): void {
  const rowOf = ({ resource, fromNode }: Decision): Row | undefined => {
    const known = before.get(resource);
    return known && rows.get(before.shownId(known))?.get(before.hostOf(fromNode));
  };
  const untouched = new Set(
    plan.effects.filter((e) => e.kind === EffectKind.UNTOUCHED).map((e) => e.resource),
  );
  for (const decision of plan.rounds.flatMap((round) => round.decisions)) {
    const row = decision.blocked ? undefined : rowOf(decision);
    if (row && !untouched.has(row.id)) row.change ??= PASSING_CHANGES[decision.kind];
  }
  for (const decision of plan.blocked) {
    const row = rowOf(decision);
    if (row?.after) row.change = "blocked";
  }
}

function nodesByName(state: ClusterState | undefined): Map<string, NodeState> {
  return new Map(state?.nodes.map((node) => [node.name, node]));
}

export function boardOf(plan: PlanResponse): Board {
  const before = new Resources(plan.before);
  const rows: Rows = new Map();
  enter(rows, before, "before");
  enter(rows, new Resources(plan.after), "after");
  rows.forEach(markDifferences);
  markDecisions(rows, plan, before);

  const byNode = new Map<string, Row[]>();
  // A bundle's containers come before what runs in them.
  const rank = new Map([...rows.keys()].map((id, i) => [id, i]));
  const rankOf = ({ id, holders: [top] }: Row): number =>
    top?.kind === ResourceKind.BUNDLE && top.id !== id
      ? (rank.get(top.id) ?? 0) + 0.5
      : (rank.get(id) ?? 0);
  for (const [node, row] of [...rows.values()].flatMap((places) => [...places])) {
    if (!byNode.get(node)?.push(row)) byNode.set(node, [row]);
  }
  for (const list of byNode.values()) list.sort((a, b) => rankOf(a) - rankOf(b));

  const [was, is] = [nodesByName(plan.before), nodesByName(plan.after)];
  const cards = [...new Map([...was, ...is]).values()]
    .filter(({ kind, name }) => kind !== NodeKind.BUNDLE || byNode.has(name))
    .sort((a, b) => a.kind - b.kind || naturally(a.name, b.name))
    .map(({ name }) => ({
      name,
      before: was.get(name),
      after: is.get(name),
      fenced: plan.fencedNodes.includes(name),
      rows: byNode.get(name) ?? [],
    }));
  return { cards, stopped: byNode.get(NOWHERE) ?? [] };
}
