import { type LucideIcon, Server, X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { boardOf } from "../cluster/board";
import { EffectBadge, Whereabouts } from "../cluster/EffectTable";
import { KINDS, NODE_KINDS, conditionLooks, nodeLooks } from "../cluster/looks";
import { Resources, idsWithin } from "../cluster/resources";
import { Rows } from "../cluster/Rows";
import { FixButton } from "../fix/FixDialog";
import { ResourceKind, type ResourceState, Role } from "../gen/api/cluster_pb";
import { EffectKind } from "../gen/api/effects_pb";
import type { PlanResponse } from "../gen/api/plan_pb";
import { ResourceLink, XmlLink } from "../shell/links";
import { type Selection, useWorkspace } from "../state/workspace";
import { Badges } from "../ui/Badge";
import { IconButton } from "../ui/Button";
import { Facts, Section, usePage } from "../ui/layout";
import { Actions } from "./Actions";
import { offersForNode, offersForResource } from "./offers";
import { Why } from "./Why";

function Title({
  icon: Icon,
  id,
  children,
}: {
  icon: LucideIcon;
  id: string;
  children: ComponentChildren;
}): JSX.Element {
  const { selection } = useWorkspace();
  return (
    <header class="title">
      <Icon />
      <div>
        <h2>{id}</h2>
        <p class="muted">{children}</p>
      </div>
      <IconButton
        icon={X}
        label="Close the details"
        onClick={() => (selection.value = undefined)}
      />
    </header>
  );
}

interface Props {
  id: string;
  /** The node of the instance that was clicked. */
  node?: string;
  plan: PlanResponse;
}

function NodeDetails({ id, plan }: Props): JSX.Element {
  const card = useMemo(() => boardOf(plan).cards.find(({ name }) => name === id), [plan, id]);
  const page = usePage(card?.rows ?? [], 30);
  const node = card?.after ?? card?.before;
  if (!card || !node)
    return (
      <Title icon={Server} id={id}>
        Not in this cluster
      </Title>
    );
  return (
    <>
      <Title icon={Server} id={id}>
        {NODE_KINDS[node.kind]} node{node.isDc && ", the designated controller"}
      </Title>
      <Facts
        facts={{
          Before: card.before && <Badges looks={nodeLooks(card.before)} />,
          After: <Badges looks={nodeLooks(node, card.fenced)} />,
          "Launched by": node.launcher && <ResourceLink id={node.launcher} />,
          XML: <XmlLink xmlId={node.id} />,
        }}
      />
      <Actions offers={offersForNode(node)} />
      <Section title="Resources" count={card.rows.length}>
        <Rows rows={page.shown} moment="both" />
        {page.more}
      </Section>
      {(card.fenced || node.unclean || !card.rows.some((row) => row.after)) && (
        <Why kind="node" id={id} plan={plan} />
      )}
    </>
  );
}

/** Whether some part of it does not work, or it lacks a promoted instance that it could have. */
function needsFix(plan: PlanResponse, resource: ResourceState): boolean {
  const resources = Resources.of(plan.after);
  if (!resources.get(resource.id)) return false;
  const ids = new Set(idsWithin(plan.after, resource.configuredId));
  const parts = plan.effects.filter((effect) => ids.has(effect.resource));
  const working = parts.map(({ after }) => after.filter(({ failed }) => !failed));
  const promoted = working.flat().some(({ role }) => role === Role.PROMOTED);
  const wantsPrimary = working.flat().some(({ role }) => role === Role.UNPROMOTED);
  return working.some(({ length }) => length === 0) || (wantsPrimary && !promoted);
}

/** The resource's first instance: as the plan leaves it or, if the plan removes it, as it was. */
function find({ id, plan }: Props): { resource: ResourceState; resources: Resources } | undefined {
  for (const resources of [Resources.of(plan.after), Resources.of(plan.before)]) {
    const resource = resources.get(id);
    if (resource) return { resource, resources };
  }
  return undefined;
}

function ResourceDetails({ id, node, plan }: Props): JSX.Element {
  const source = useWorkspace().current.source.value;
  const found = useMemo(() => find({ id, plan }), [id, plan]);
  if (!found)
    return (
      <Title icon={KINDS[ResourceKind.UNSPECIFIED].icon} id={id}>
        Not in this cluster
      </Title>
    );
  const { resource, resources } = found;
  const holders = resources.holdersOf(resource);
  const { name, icon } = KINDS[resource.kind];
  const effect = plan.effects.find((one) => one.resource === id);
  const touched = effect && effect.kind !== EffectKind.UNTOUCHED;
  const conditions = conditionLooks(resource);
  return (
    <>
      <Title icon={icon} id={id}>
        {[name, resource.agent].filter(Boolean).join(", ")}
      </Title>
      <Facts
        facts={{
          Description: source.descriptionOf(id),
          Effect: touched && <EffectBadge effect={effect} />,
          Before: touched && <Whereabouts instances={effect.before} />,
          [touched ? "After" : "Runs on"]: effect && <Whereabouts instances={effect.after} />,
          Condition: conditions.length > 0 && <Badges looks={conditions} />,
          Within:
            holders.length > 0 &&
            holders.map((holder) => <ResourceLink key={holder.id} id={holder.configuredId} />),
          XML: <XmlLink xmlId={id} />,
        }}
      />
      {needsFix(plan, resource) && <FixButton resource={id} />}
      <Actions offers={offersForResource(plan, resource, node)} />
      <Why kind="resource" id={id} plan={plan} />
    </>
  );
}

/** The chosen node or resource: its state, what can happen to it, and why it is where it is. */
export function Inspector({ selection }: { selection: Selection }): JSX.Element {
  const workspace = useWorkspace();
  const panel = useRef<HTMLElement>(null);
  // The focus comes here and goes back, or a keyboard would have to pass every other resource.
  useLayoutEffect(() => {
    const opener = document.activeElement;
    panel.current?.focus();
    return () => {
      const left = document.activeElement?.closest("main, dialog");
      if (!left && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, [selection]);
  const plan = workspace.plan.value.value;
  const Details = selection.kind === "node" ? NodeDetails : ResourceDetails;
  return (
    <aside class="inspector" aria-label="Details" tabindex={-1} ref={panel}>
      {plan ? (
        <Details key={selection.id} id={selection.id} node={selection.node} plan={plan} />
      ) : (
        <Title icon={Server} id={selection.id}>
          This scenario has no answer
        </Title>
      )}
    </aside>
  );
}
