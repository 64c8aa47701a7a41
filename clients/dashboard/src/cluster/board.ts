// Sorts a plan's effects onto the nodes. What became of each resource is the server's to say.

import {
  type ClusterState,
  NodeKind,
  type NodeState,
  ResourceKind,
  type ResourceState,
} from "../gen/api/cluster_pb";
import { type Effect, NodeChangeKind } from "../gen/api/effects_pb";
import type { PlanResponse } from "../gen/api/plan_pb";
import { naturally } from "../ui/words";
import { Resources } from "./resources";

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
  change?: NodeChangeKind;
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

const TIMES = ["before", "after"] as const;

/** By node. */
type Rows = Map<string, Row>;

function rowsOf(effect: Effect, states: Record<Time, Resources>): Rows {
  const rows: Rows = new Map();
  for (const time of TIMES) {
    const enter = (place: string, resource: ResourceState | undefined, failed: boolean): void => {
      if (!resource) return;
      const row = rows.get(place) ?? {
        id: effect.resource,
        holders: states[time].holdersOf(resource),
      };
      rows.set(place, row);
      const seen = row[time] ?? { resource, count: 0, failed: false };
      row[time] = {
        resource: resource.role > seen.resource.role ? resource : seen.resource,
        count: seen.count + 1,
        failed: seen.failed || failed,
      };
    };
    for (const { place, id, failed } of effect[time]) enter(place, states[time].get(id), failed);
    if (effect[time].length > 0) continue;
    const idle = states[time].shownAs(effect.resource);
    enter(NOWHERE, idle, idle?.failed ?? false);
  }
  for (const { place, kind, otherPlace } of effect.nodeChanges) {
    const row = rows.get(place);
    if (row) Object.assign(row, { change: kind, otherNode: otherPlace });
  }
  const nowhere = rows.get(NOWHERE);
  if (nowhere && effect.before.length > 0) nowhere.change = NodeChangeKind.STOPS;
  if (nowhere && effect.after.length > 0) nowhere.change = NodeChangeKind.STARTS;
  return rows;
}

/** The addresses and connections that Pacemaker adds have no effects, and show only if they fail. */
function failedHelpers(
  { effects }: PlanResponse,
  states: Record<Time, Resources>,
): [string, Row][] {
  const known = new Set(effects.map(({ resource }) => resource));
  const rows = new Map<string, [string, Row]>();
  for (const time of TIMES) {
    for (const resource of states[time].state?.resources ?? []) {
      const { id, kind, failed, nodes } = resource;
      if (!failed || kind !== ResourceKind.PRIMITIVE || known.has(states[time].shownId(resource)))
        continue;
      const [place, holders] = [nodes[0] ?? NOWHERE, states[time].holdersOf(resource)];
      const row = rows.get(`${id} ${place}`)?.[1] ?? { id, holders };
      rows.set(`${id} ${place}`, [place, { ...row, [time]: { resource, count: 1, failed } }]);
    }
  }
  return [...rows.values()];
}

function nodesByName(state: ClusterState | undefined): Map<string, NodeState> {
  return new Map(state?.nodes.map((node) => [node.name, node]));
}

export function boardOf(plan: PlanResponse): Board {
  const states = { before: new Resources(plan.before), after: new Resources(plan.after) };
  const rows = plan.effects.flatMap((effect) => [...rowsOf(effect, states)]);
  const byNode = new Map<string, Row[]>();
  for (const [node, row] of [...rows, ...failedHelpers(plan, states)]) {
    if (!byNode.get(node)?.push(row)) byNode.set(node, [row]);
  }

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
