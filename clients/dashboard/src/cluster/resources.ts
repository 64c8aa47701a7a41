// Look-ups in a cluster's flat list of resources.

import type { ClusterState, ResourceState } from "../gen/api/cluster_pb";

/** Drops the instance's number, as in "db:1". */
export function configuredId(id: string): string {
  return id.replace(/:\d+$/, "");
}

/** The ids of a resource and of all that it holds, without instance numbers. */
export function idsWithin(state: ClusterState | undefined, id: string): string[] {
  const ids = new Set([id]);
  for (const resource of state?.resources ?? []) {
    if (ids.has(configuredId(resource.parent))) ids.add(resource.configuredId);
  }
  return [...ids];
}

const indexes = new WeakMap<ClusterState, Resources>();

export class Resources {
  private readonly byId: Map<string, ResourceState>;
  private readonly byCountedId: Map<string, ResourceState>;

  /** Each state is indexed once. */
  static of(state: ClusterState | undefined): Resources {
    if (!state) return new Resources([]);
    const index = indexes.get(state) ?? new Resources(state.resources);
    indexes.set(state, index);
    return index;
  }

  private constructor(readonly all: ResourceState[]) {
    this.byId = new Map(all.map((resource) => [resource.id, resource]));
    this.byCountedId = new Map(all.toReversed().map((resource) => [resource.countedAs, resource]));
  }

  get(id: string): ResourceState | undefined {
    return this.byId.get(id) ?? this.byId.get(`${configuredId(id)}:0`);
  }

  /** The first primitive that the effect with this id counts. */
  countedAs(id: string): ResourceState | undefined {
    return this.byCountedId.get(id);
  }

  /** The configured groups, clones and bundles that hold it, outermost first. */
  holdersOf(resource: ResourceState): ResourceState[] {
    const parent = this.byId.get(resource.parent);
    if (!parent) return [];
    return parent.implied ? this.holdersOf(parent) : [...this.holdersOf(parent), parent];
  }

  /** Whether it is, holds or lies within a promotable clone. */
  isPromotable(resource: ResourceState): boolean {
    const { id } = this.holdersOf(resource)[0] ?? resource;
    return this.all.some((one) => one.promotable && (one.id === id || one.parent === id));
  }

  /** What a search finds a resource by: its id, its agent and the ids of what holds it. */
  namesOf(id: string): string[] {
    const resource = this.get(id);
    if (!resource) return [id];
    return [id, resource.agent, ...this.holdersOf(resource).map((one) => one.configuredId)];
  }
}

/** The ids that the configuration gives to resources, in its order. */
export function resourceIds(...states: (ClusterState | undefined)[]): string[] {
  const configured = states.flatMap(
    (state) => state?.resources.filter((one) => !one.implied) ?? [],
  );
  return [...new Set(configured.map((resource) => resource.configuredId))];
}
