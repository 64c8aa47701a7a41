// What the details of a node or a resource offer to add to the scenario.

import { Resources, idsWithin } from "../cluster/resources";
import { type NodeState, ResourceKind, type ResourceState } from "../gen/api/cluster_pb";
import type { PlanResponse } from "../gen/api/plan_pb";
import { type PartValues, VERBS, type VerbName } from "../scenario/verbs";

export interface Offer {
  verb: VerbName;
  label: string;
  values: PartValues;
  /** It asks for its optional parts too. */
  asks?: boolean;
}

function offer(verb: VerbName, values: PartValues, suffix = ""): Offer {
  return { verb, values, label: VERBS[verb].label + suffix };
}

export function offersForNode({
  name,
  online,
  standby,
  maintenance,
  launcher,
}: NodeState): Offer[] {
  const verbs: (VerbName | false)[] = [
    online ? "nodeFail" : "nodeUp",
    online && "nodeShutdown",
    standby ? "unstandby" : "standby",
    maintenance ? "unmaintenance" : "maintenance",
    online && !launcher && "partition",
    "fenceFail",
    "nodeAttribute",
  ];
  return verbs.flatMap((verb) =>
    verb ? offer(verb, { node: name, nodes: name, target: name }) : [],
  );
}

/** A resource, with what its offers depend on. */
class Subject {
  readonly id: string;
  private readonly holders: ResourceState[];

  constructor(
    private readonly plan: PlanResponse,
    readonly resource: ResourceState,
  ) {
    this.id = resource.configuredId;
    this.holders = Resources.of(plan.after).holdersOf(resource);
  }

  /** A holder's setting reaches all that it holds, so the outermost is the one to lift. */
  private outermost(has: (resource: ResourceState) => boolean): string {
    return this.holders.find(has)?.configuredId ?? this.id;
  }

  private naming(id: string, word = "of"): string {
    return id === this.id ? "" : ` ${word} ${id}`.replace(/ +/g, " ");
  }

  /** The maintenance verbs take a name that a node has too, as a remote's connection does, for the node. */
  private maintenanceOf(id: string, on: boolean): Offer {
    const plain = offer(on ? "maintenance" : "unmaintenance", { target: id }, this.naming(id));
    if (!this.plan.after?.nodes.some(({ name }) => name === id)) return plain;
    const values = { resource: id, name: "maintenance", value: on ? "true" : "" };
    return { ...plain, verb: "meta", values };
  }

  maintenance(): Offer {
    const { maintenanceMode, nodes = [] } = this.plan.after ?? {};
    if (maintenanceMode) return offer("unmaintenance", { target: "cluster" }, " of the cluster");
    const node = nodes.find((one) => one.maintenance && this.resource.nodes.includes(one.name));
    if (node) return offer("unmaintenance", { target: node.name }, ` of ${node.name}`);
    const inMaintenance = [...this.holders, this.resource].some((one) => one.maintenance);
    return this.maintenanceOf(
      this.outermost((one) => one.maintenance),
      !inMaintenance,
    );
  }

  enabling(): Offer {
    const id = this.outermost((one) => one.disabled);
    if (id === this.id && !this.resource.disabled) return offer("disable", { resource: id });
    return offer("enable", { resource: id }, this.naming(id, ""));
  }

  /** One for each part of its family that a move or a ban has left a constraint on. */
  clearing(): Offer[] {
    const top = this.holders[0]?.configuredId ?? this.id;
    const moved = new Set(this.plan.constraints.map(({ movedResource }) => movedResource));
    const ids = idsWithin(this.plan.after, top).filter((id) => moved.has(id));
    return (ids.length > 0 ? ids : [this.id]).map((id) =>
      offer("clear", { resource: id }, this.naming(id)),
    );
  }

  /** `node` is that of the instance that was clicked. */
  failure(node: string | undefined): Offer {
    const instances = this.plan.effects.find(({ resource }) => resource === this.id)?.after;
    const clicked = instances?.find((instance) => instance.node === node);
    if ((instances ?? this.resource.nodes).length <= 1)
      return offer("resourceFail", { resource: this.id });
    if (clicked) return offer("resourceFail", { resource: this.id, node }, ` on ${clicked.place}`);
    return { ...offer("resourceFail", { resource: this.id }), asks: true };
  }
}

export function offersForResource(
  plan: PlanResponse,
  resource: ResourceState,
  node: string | undefined,
): Offer[] {
  const subject = new Subject(plan, resource);
  const own = (verb: VerbName): Offer => offer(verb, { resource: subject.id, element: subject.id });
  const promotable = Resources.of(plan.after).isPromotable(resource);
  const modelled = plan.agentModels.some((model) => model.inUse && model.resource === subject.id);
  return [
    subject.failure(node),
    own("move"),
    own("ban"),
    subject.enabling(),
    subject.maintenance(),
    ...subject.clearing(),
    own("cleanup"),
    ...(modelled && promotable ? [own("repair")] : []),
    { ...own("opFail"), asks: true },
    ...(promotable ? [own("promotionScore")] : []),
    own("meta"),
    ...(resource.kind === ResourceKind.PRIMITIVE ? [own("param")] : []),
    own("remove"),
  ];
}
