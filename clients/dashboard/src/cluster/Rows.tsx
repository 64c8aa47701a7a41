import { Fragment, type JSX } from "preact";
import { ResourceKind, type ResourceState, Role } from "../gen/api/cluster_pb";
import { NodeChangeKind } from "../gen/api/effects_pb";
import { useWorkspace } from "../state/workspace";
import { Badge, Badges } from "../ui/Badge";
import { Name } from "../ui/Name";
import type { Row } from "./board";
import type { Moment } from "./filter";
import { KINDS, PROMOTED, changeLook, conditionLooks } from "./looks";

/** The group or bundle that a row is set under. A clone of one primitive needs no heading. */
function headingOf({ holders }: Row): ResourceState | undefined {
  return holders.findLast(({ kind }) => kind !== ResourceKind.CLONE);
}

function Heading({ holder, cloned }: { holder: ResourceState; cloned: boolean }): JSX.Element {
  const workspace = useWorkspace();
  const { name, icon: Icon } = KINDS[holder.kind];
  const id = holder.configuredId;
  return (
    <li>
      <button
        type="button"
        class="row heading"
        aria-pressed={workspace.isSelected("resource", id)}
        onClick={() => workspace.select("resource", id)}
      >
        <Icon />
        <Name>{id}</Name>
        <span class="kind">{cloned ? `cloned ${name}` : name}</span>
      </button>
    </li>
  );
}

function ResourceRow({ row, moment }: { row: Row; moment: Moment }): JSX.Element | null {
  const workspace = useWorkspace();
  const presence = moment === "before" ? row.before : (row.after ?? row.before);
  if (!presence) return null;
  const { resource, count, failed } = presence;
  const holder = row.holders.at(-1);
  const kind =
    holder && (holder.kind === ResourceKind.CLONE || holder.id === row.id)
      ? holder.kind
      : undefined;
  const { name, icon: Icon } = KINDS[kind ?? ResourceKind.PRIMITIVE];
  const gone = moment === "both" && !row.after;
  const saidByChange = row.change === NodeChangeKind.PROMOTED && moment !== "before";
  const classes = ["row", holder && !kind && "member", gone && "gone", !!row.change && "changed"];
  return (
    <li>
      <button
        type="button"
        class={classes.filter(Boolean).join(" ")}
        title={`${row.id} (${resource.agent})`}
        aria-pressed={workspace.isSelected("resource", row.id)}
        onClick={() => workspace.select("resource", row.id, row.after?.node)}
      >
        <Icon />
        <Name>{row.id}</Name>
        {kind && <span class="kind">{name}</span>}
        {count > 1 && <span class="kind">×{count}</span>}
        <span class="marks">
          {resource.role === Role.UNPROMOTED && !row.change && <span class="kind">unpromoted</span>}
          {resource.role === Role.PROMOTED && !saidByChange && !gone && <Badge {...PROMOTED} />}
          {!gone && <Badges looks={conditionLooks(resource, failed)} />}
          {!!row.change && <Badge {...changeLook(row.change, row.otherNode)} />}
        </span>
      </button>
    </li>
  );
}

export function Rows({ rows, moment }: { rows: Row[]; moment: Moment }): JSX.Element {
  return (
    <ul class="rows">
      {rows.map((row, i) => {
        const [holder, previous] = [headingOf(row), rows[i - 1]];
        const opens =
          holder &&
          holder.id !== row.id &&
          holder.configuredId !== (previous && headingOf(previous))?.configuredId;
        return (
          <Fragment key={row.id}>
            {opens && <Heading holder={holder} cloned={row.holders.length > 1} />}
            <ResourceRow row={row} moment={moment} />
          </Fragment>
        );
      })}
    </ul>
  );
}
