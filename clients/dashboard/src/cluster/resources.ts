// Look-ups in a cluster's flat list of resources.

import { type ClusterState, ResourceKind, type ResourceState } from "../gen/api/cluster_pb";

/** Drops the instance's number, as in "db:1". */
export function configuredId(id: string): string {
  return id.replace(/:\d+$/, "");
}

/** The ids of a resource and of all that it holds, without instance numbers. */
export function idsWithin(state: ClusterState | undefined, id: string): string[] {
  const ids = new Set([id]);
  for (const resource of state?.resources ?? []) {
    if (ids.has(configuredId(resource.parent))) ids.add(configuredId(resource.id));
  }
  return [...ids];
}

/** What Pacemaker made this resource for, if it is one that a bundle implies. */
function bundlePart({
  id,
  parent,
}: Pick<ResourceState, "id" | "parent">): "container" | "helper" | undefined {
  if (!parent || !id.startsWith(`${parent}-`)) return undefined;
  const suffix = id.slice(parent.length + 1);
  if (/^(docker|podman|rkt)-\d+$/.test(suffix)) return "container";
  return /^(\d+|clone|master|ip-[\da-f._]+)$/i.test(suffix) ? "helper" : undefined;
}

export class Resources {
  private readonly byId: Map<string, ResourceState>;
  private readonly byShownId = new Map<string, ResourceState>();

  constructor(readonly state: ClusterState | undefined) {
    this.byId = new Map(state?.resources.map((resource) => [resource.id, resource]));
    for (const resource of state?.resources.toReversed() ?? []) {
      if (resource.kind === ResourceKind.PRIMITIVE)
        this.byShownId.set(this.shownId(resource), resource);
    }
  }

  get(id: string): ResourceState | undefined {
    return this.byId.get(id) ?? this.byId.get(`${configuredId(id)}:0`);
  }

  /** The configured groups, clones and bundles that hold it, outermost first. */
  holdersOf(resource: ResourceState): ResourceState[] {
    const parent = this.byId.get(resource.parent);
    if (!parent) return [];
    return this.partOfBundle(parent) ? this.holdersOf(parent) : [...this.holdersOf(parent), parent];
  }

  /** Whether it is, holds or lies within a promotable clone. */
  isPromotable(resource: ResourceState): boolean {
    const { id } = this.holdersOf(resource)[0] ?? resource;
    return [...this.byId.values()].some(
      (one) => one.promotable && (one.id === id || one.parent === id),
    );
  }

  partOfBundle(resource: ResourceState): ReturnType<typeof bundlePart> {
    return this.byId.get(resource.parent)?.kind === ResourceKind.BUNDLE
      ? bundlePart(resource)
      : undefined;
  }

  /** The id that a resource is shown under. A bundle's containers go by the bundle's. */
  shownId(resource: ResourceState): string {
    return this.partOfBundle(resource) === "container" ? resource.parent : resource.configuredId;
  }

  /** The first primitive that is shown under an id. */
  shownAs(id: string): ResourceState | undefined {
    return this.byShownId.get(id);
  }
}

/** The ids that the configuration gives to resources, in its order. */
export function resourceIds(...states: (ClusterState | undefined)[]): string[] {
  const ids = states.flatMap((state) => {
    const resources = new Resources(state);
    const configured = state?.resources.filter((resource) => !resources.partOfBundle(resource));
    return configured?.map((resource) => resource.configuredId) ?? [];
  });
  return [...new Set(ids)];
}
