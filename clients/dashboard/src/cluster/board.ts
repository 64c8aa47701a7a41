// Sorts a plan's effects onto the nodes. What became of each resource is the server's to say.

import {
  type ClusterState,
  NodeKind,
  type NodeState,
  ResourceKind,
  type ResourceState,
} from "../gen/api/cluster_pb";
import { type Effect, type Instance, NodeChangeKind } from "../gen/api/effects_pb";
import type { PlanResponse } from "../gen/api/plan_pb";
import { Resources } from "./resources";

/** The instances of one resource on one node, at one time. */
export interface Presence {
  /** The instance with the highest role. */
  resource: ResourceState;
  /** The node that it is on. Inside a bundle, that is not the node that it is shown on. */
  node: string;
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

type Whereabouts = Pick<Instance, "place" | "node" | "failed">;

/** By node. */
type Rows = Map<string, Row>;

function rowsOf(effect: Effect, states: Record<Time, Resources>): Rows {
  const rows: Rows = new Map();
  for (const time of TIMES) {
    const enter = (at: Whereabouts, resource: ResourceState | undefined): void => {
      if (!resource) return;
      const row = rows.get(at.place) ?? {
        id: effect.resource,
        holders: states[time].holdersOf(resource),
      };
      rows.set(at.place, row);
      const seen = row[time];
      row[time] = {
        ...(seen && seen.resource.role >= resource.role ? seen : { resource, node: at.node }),
        count: (seen?.count ?? 0) + 1,
        failed: at.failed || !!seen?.failed,
      };
    };
    for (const instance of effect[time]) enter(instance, states[time].get(instance.id));
    if (effect[time].length > 0) continue;
    const idle = states[time].countedAs(effect.resource);
    enter({ place: NOWHERE, node: NOWHERE, failed: !!idle?.failed }, idle);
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
function failedHelpers(states: Record<Time, Resources>): [string, Row][] {
  const rows = new Map<string, [string, Row]>();
  for (const time of TIMES) {
    for (const resource of states[time].all) {
      const { id, kind, failed, countedAs, nodes } = resource;
      if (!failed || kind !== ResourceKind.PRIMITIVE || countedAs) continue;
      const [node, holders] = [nodes[0] ?? NOWHERE, states[time].holdersOf(resource)];
      const row = rows.get(`${id} ${node}`)?.[1] ?? { id, holders };
      rows.set(`${id} ${node}`, [node, { ...row, [time]: { resource, node, count: 1, failed } }]);
    }
  }
  return [...rows.values()];
}

function nodesByName(state: ClusterState | undefined): Map<string, NodeState> {
  return new Map(state?.nodes.map((node) => [node.name, node]));
}

export function boardOf(plan: PlanResponse): Board {
  const states = { before: Resources.of(plan.before), after: Resources.of(plan.after) };
  const rows = plan.effects.flatMap((effect) => [...rowsOf(effect, states)]);
  const byNode = new Map<string, Row[]>();
  for (const [node, row] of [...rows, ...failedHelpers(states)]) {
    if (!byNode.get(node)?.push(row)) byNode.set(node, [row]);
  }

  const [was, is] = [nodesByName(plan.before), nodesByName(plan.after)];
  const cards = [...new Map([...was, ...is]).values()]
    .filter(({ kind, name }) => kind !== NodeKind.BUNDLE || byNode.has(name))
    .sort((a, b) => a.kind - b.kind)
    .map(({ name }) => ({
      name,
      before: was.get(name),
      after: is.get(name),
      fenced: plan.fencedNodes.includes(name),
      rows: byNode.get(name) ?? [],
    }));
  return { cards, stopped: byNode.get(NOWHERE) ?? [] };
}
