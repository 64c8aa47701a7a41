import { ChevronDown, ChevronRight, CircleX, Server } from "lucide-preact";
import type { JSX } from "preact";
import { FixButton } from "../fix/FixDialog";
import { NodeKind } from "../gen/api/cluster_pb";
import { useWorkspace } from "../state/workspace";
import { Badges } from "../ui/Badge";
import { IconButton } from "../ui/Button";
import { usePage } from "../ui/layout";
import { Name } from "../ui/Name";
import { plural } from "../ui/words";
import type { Card, Row } from "./board";
import type { Moment } from "./filter";
import { NODE_KINDS, nodeLooks } from "./looks";
import { Rows } from "./Rows";

const FIRST_ROWS = 14;

function PagedRows({
  rows,
  moment,
  first,
}: {
  rows: Row[];
  moment: Moment;
  first: number;
}): JSX.Element {
  // Where not all fit, what changes must not be what is cut.
  const changedFirst = [...rows.filter((row) => row.change), ...rows.filter((row) => !row.change)];
  const page = usePage(changedFirst, first);
  const shown = new Set(page.shown);
  return (
    <>
      <Rows rows={rows.filter((row) => shown.has(row))} moment={moment} />
      {page.more}
    </>
  );
}

function Summary({ rows }: { rows: Row[] }): JSX.Element {
  const changed = rows.filter((row) => row.change).length;
  return (
    <p class="note">
      {rows.length > 0 ? plural(rows.length, "resource") : "No resources"}
      {changed > 0 && <b>, {changed} changed</b>}
    </p>
  );
}

interface Props {
  card: Card;
  moment: Moment;
  folded: boolean;
  onFold: () => void;
}

export function NodeCard({ card, moment, folded, onFold }: Props): JSX.Element | null {
  const workspace = useWorkspace();
  const node = moment === "before" ? card.before : (card.after ?? card.before);
  if (!node) return null;
  const looks = nodeLooks(node, card.fenced && moment !== "before");
  return (
    <section
      class={node.online && !node.unclean ? "card node" : "card node down"}
      aria-label={`Node ${card.name}`}
    >
      <header>
        <button
          type="button"
          class="row"
          title={card.name}
          aria-pressed={workspace.isSelected("node", card.name)}
          onClick={() => workspace.select("node", card.name)}
        >
          <Server />
          <Name>{card.name}</Name>
          {node.kind !== NodeKind.CLUSTER && <span class="kind">{NODE_KINDS[node.kind]}</span>}
          {node.isDc && (
            <span class="kind" title="Designated controller">
              DC
            </span>
          )}
          <span class="marks">
            <Badges looks={looks} />
          </span>
        </button>
        <IconButton
          icon={folded ? ChevronRight : ChevronDown}
          label={`${folded ? "Unfold" : "Fold"} ${card.name}`}
          onClick={onFold}
        />
      </header>
      {folded || card.rows.length === 0 ? (
        <Summary rows={card.rows} />
      ) : (
        <PagedRows rows={card.rows} moment={moment} first={FIRST_ROWS} />
      )}
    </section>
  );
}

export function StoppedCard({ rows, moment }: { rows: Row[]; moment: Moment }): JSX.Element {
  return (
    <section class="card stopped" aria-label="Stopped resources">
      <header>
        <h3 class="row">
          <CircleX />
          <span class="name">Stopped</span>
          <span class="count">{rows.length}</span>
        </h3>
        {rows.some((row) => row.after) && <FixButton />}
      </header>
      <PagedRows rows={rows} moment={moment} first={FIRST_ROWS} />
    </section>
  );
}
