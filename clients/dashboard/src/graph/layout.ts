// Places the actions with dagre. It can take many seconds, so the page runs it in a worker.

import {
  type EdgeLabel,
  type GraphLabel,
  type NodeLabel,
  Graph,
  graphlib,
  layout,
} from "@dagrejs/dagre";
import { type Arrow, foldArrows } from "./fold";

export interface Size {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

export interface LayoutRequest {
  /** The actions to show. */
  boxes: ({ id: number } & Size)[];
  /** Of the whole graph. */
  arrows: Arrow[];
}

export interface Layout extends Size {
  /** Each by its top left corner. */
  boxes: ({ id: number } & Size & Point)[];
  lines: { from: number; to: number; points: Point[] }[];
}

type Dagre = Graph<GraphLabel, NodeLabel, EdgeLabel>;

/** Between parts. It is wider than any gap within one. */
const GAP = 44;

/** Above this, a part is ranked by a faster method that leaves some arrows longer. */
const LARGE_PART = 300;

function layOutPart(whole: Dagre, ids: string[]): Layout {
  const ranker = ids.length > LARGE_PART ? "longest-path" : "network-simplex";
  const part: Dagre = new Graph();
  part.setGraph({ rankdir: "TB", nodesep: 18, edgesep: 8, ranksep: 30, ranker });
  for (const id of ids) part.setNode(id, whole.node(id));
  for (const id of ids) whole.outEdges(id)?.forEach((edge) => part.setEdge(edge, {}));
  layout(part);
  return {
    width: part.graph().width ?? 0,
    height: part.graph().height ?? 0,
    boxes: ids.map((id) => {
      const { x = 0, y = 0, width, height } = part.node(id);
      return { id: Number(id), x: x - width / 2, y: y - height / 2, width, height };
    }),
    lines: part.edges().map((edge) => ({
      from: Number(edge.v),
      to: Number(edge.w),
      points: part.edge(edge).points ?? [],
    })),
  };
}

function place(part: Layout, at: Point, whole: Layout): void {
  const shift = <T extends Point>(p: T): T => ({ ...p, x: p.x + at.x, y: p.y + at.y });
  for (const box of part.boxes) whole.boxes.push(shift(box));
  for (const line of part.lines) whole.lines.push({ ...line, points: line.points.map(shift) });
  whole.width = Math.max(whole.width, at.x + part.width);
  whole.height = Math.max(whole.height, at.y + part.height);
}

/** Sets the parts in rows, so that many small ones fill a screen and not one tall column. */
function pack(parts: Layout[]): Layout {
  const area = parts.reduce((sum, part) => sum + (part.width + GAP) * (part.height + GAP), 0);
  const rowWidth = Math.max(Math.sqrt(2.5 * area), ...parts.map((part) => part.width));
  const whole: Layout = { width: 0, height: 0, boxes: [], lines: [] };
  let at = { x: 0, y: 0 };
  for (const part of parts.sort((a, b) => b.boxes.length - a.boxes.length)) {
    if (at.x + part.width > rowWidth) at = { x: 0, y: whole.height + GAP };
    place(part, at, whole);
    at.x += part.width + GAP;
  }
  return whole;
}

export function layOut({ boxes, arrows }: LayoutRequest): Layout {
  const whole: Dagre = new Graph();
  for (const { id, width, height } of boxes) whole.setNode(String(id), { width, height });
  const shown = boxes.map((box) => box.id);
  for (const [from, to] of foldArrows(arrows, shown)) whole.setEdge(String(from), String(to), {});
  return pack(graphlib.alg.components(whole).map((ids) => layOutPart(whole, ids)));
}
