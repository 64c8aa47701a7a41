// What is drawn for a round: which actions, under what names, and where.

import { configuredId, idsWithin } from "../cluster/resources";
import type { PlanResponse } from "../gen/api/plan_pb";
import { type Action, ActionKind, type Edge } from "../gen/api/transition_pb";
import { duration } from "../ui/words";
import { type Arrow, neighbours } from "./fold";
import type { Layout, LayoutRequest, Point, Size } from "./layout";

export interface Filter {
  /** Keeps the actions of this resource, of what it holds, and their neighbours. Empty keeps all. */
  resource: string;
  showPseudo: boolean;
  showProbes: boolean;
}

export interface Box extends Point, Size {
  action: Action;
  critical: boolean;
}

export interface Line {
  from: number;
  to: number;
  path: string;
  bounds: Point & Size;
  critical: boolean;
}

export interface Picture extends Size {
  boxes: Box[];
  lines: Line[];
  /** Where to begin reading: the first action on the critical path, or else any. */
  start?: Box;
}

/** Labels are set in a monospaced font, so that their width is known without measuring. */
export const FONT_SIZE = 12;
export const PADDING = 10;
const CHARACTER_WIDTH = 0.61 * FONT_SIZE;
const BOX_HEIGHT = 42;

function isProbe({ operation, intervalMs }: Action): boolean {
  return operation === "monitor" && intervalMs === 0;
}

export function titleOf(action: Action): string {
  if (action.operation === "stonith") return `fence ${action.node}`;
  if (!action.resource) return action.key;
  return `${isProbe(action) ? "probe" : action.operation} ${action.resource}`;
}

export function subtitleOf({ kind, node, intervalMs, key, operation }: Action): string {
  // The key is all that tells a clone's many notifications apart.
  const notice =
    operation.startsWith("notif") && /_((?:confirmed-)?(?:pre|post))_notify_([a-z]+)_0$/.exec(key);
  const details = [
    node && operation !== "stonith" && `on ${node}`,
    notice && `${notice[1] ?? ""} ${notice[2] ?? ""}`,
    intervalMs > 0 && `every ${duration(intervalMs)}`,
    kind === ActionKind.PSEUDO && "pseudo",
    kind === ActionKind.CLUSTER && "by the cluster",
  ];
  return details.filter(Boolean).join(", ");
}

function arrowsOf(edges: Edge[]): Arrow[] {
  return edges.map(({ from, to }) => [from, to]);
}

function shownActions(plan: PlanResponse, round: number, filter: Filter): Action[] {
  const { actions = [], edges = [] } = plan.rounds[round]?.graph ?? {};
  const unfolded = actions.filter(
    (action) =>
      (filter.showPseudo || action.kind !== ActionKind.PSEUDO) &&
      (filter.showProbes || !isProbe(action)),
  );
  if (!filter.resource) return unfolded;
  const ids = new Set(
    [plan.before, plan.after].flatMap((state) => idsWithin(state, filter.resource)),
  );
  const own = actions.filter((a) => ids.has(configuredId(a.resource))).map((a) => a.id);
  // Notifications surround a clone's actions, and would hide the one that is really waited for.
  const telling = new Set(unfolded.filter((a) => a.operation !== "notify").map((a) => a.id));
  const kept = new Set([...own, ...neighbours(arrowsOf(edges), own, telling)]);
  return unfolded.filter(({ id }) => kept.has(id));
}

export function layoutRequest(plan: PlanResponse, round: number, filter: Filter): LayoutRequest {
  const boxes = shownActions(plan, round, filter).map((action) => {
    // Two more characters make room for the mark of the critical path.
    const characters = Math.max(titleOf(action).length + 2, subtitleOf(action).length);
    return {
      id: action.id,
      width: Math.ceil(characters * CHARACTER_WIDTH) + 2 * PADDING,
      height: BOX_HEIGHT,
    };
  });
  return { boxes, arrows: arrowsOf(plan.rounds[round]?.graph?.edges ?? []) };
}

/** A curve through the points that leaves and meets each of them upright, with an arrowhead. */
function pathThrough(points: Point[]): string {
  const at = (x: number, y: number): string => `${Math.round(x)} ${Math.round(y)}`;
  const curves = points.map(({ x, y }, i) => {
    const from = points[i - 1];
    if (!from) return `M${at(x, y)}`;
    const middle = (from.y + y) / 2;
    return `C${at(from.x, middle)} ${at(x, middle)} ${at(x, y)}`;
  });
  return `${curves.join("")}m-4 -6l4 6l4 -6`;
}

function boundsOf(points: Point[]): Point & Size {
  const [xs, ys] = [points.map((point) => point.x), points.map((point) => point.y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

export function paint(plan: PlanResponse, round: number, layout: Layout): Picture {
  const actions = new Map(plan.rounds[round]?.graph?.actions.map((action) => [action.id, action]));
  const path = plan.criticalPath?.actions.filter((step) => step.round === round) ?? [];
  const critical = new Set(path.map((step) => step.actionId));
  const boxes = new Map<number, Box>();
  for (const { id, ...box } of layout.boxes) {
    const action = actions.get(id);
    if (action) boxes.set(id, { ...box, action, critical: critical.has(id) });
  }
  const lines = layout.lines.flatMap(({ from, to, points }): Line[] => {
    const [first, then] = [boxes.get(from), boxes.get(to)];
    if (!first || !then) return [];
    const route = [
      { x: first.x + first.width / 2, y: first.y + first.height },
      ...(points.length > 3 ? points.slice(1, -1) : []),
      { x: then.x + then.width / 2, y: then.y },
    ];
    const onPath = first.critical && then.critical;
    return [{ from, to, path: pathThrough(route), bounds: boundsOf(route), critical: onPath }];
  });
  const all = [...boxes.values()];
  const start = path.flatMap((step) => boxes.get(step.actionId) ?? [])[0] ?? all[0];
  return { width: layout.width, height: layout.height, boxes: all, lines, start };
}
