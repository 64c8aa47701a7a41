// What the cluster view's search and switches leave of a plan.

import { type Effect, EffectKind } from "../gen/api/effects_pb";
import type { PlanResponse } from "../gen/api/plan_pb";
import type { Look } from "../ui/Badge";
import { matches } from "../ui/words";
import type { Board, Card, Row } from "./board";
import { EFFECTS, changeLook, conditionLooks, nodeLooks, roleName } from "./looks";
import { Resources } from "./resources";

/** "both" lays the two states over each other. */
export type Moment = "before" | "both" | "after";

export interface Filter {
  moment: Moment;
  search: string;
  onlyChanges: boolean;
}

function labels(looks: Look[]): string[] {
  return looks.map(({ label }) => label);
}

function nodeChanged({ before, after, fenced }: Card): boolean {
  const [was, is] = [before, after].map((node) => node && labels(nodeLooks(node)).join());
  return fenced || was !== is;
}

function wordsOfCard({ name, before, after, fenced }: Card): string[] {
  const node = after ?? before;
  return [name, ...labels(node ? nodeLooks(node, fenced) : [])];
}

function wordsOfRow({ id, holders, before, after, change }: Row): string[] {
  const { resource, failed } = after ?? before ?? {};
  return [
    id,
    ...holders.map((holder) => holder.configuredId),
    ...(resource ? [resource.agent, roleName(resource.role)] : []),
    ...labels(resource ? conditionLooks(resource, failed) : []),
    // Without the other node, or a search for a node would find what came from it.
    ...labels(change ? [changeLook(change)] : []),
  ];
}

export function filtered(board: Board, { moment, search, onlyChanges }: Filter): Board {
  const named = (row: Row): boolean => matches(wordsOfRow(row), search);
  const wanted = (row: Row): boolean =>
    (moment === "both" || !!row[moment]) && (!onlyChanges || !!row.change);
  const cards = board.cards.flatMap((card) => {
    const found = matches(wordsOfCard(card), search);
    const rows = card.rows.filter((row) => wanted(row) && (found || named(row)));
    return rows.length > 0 || (found && (!onlyChanges || nodeChanged(card)))
      ? { ...card, rows }
      : [];
  });
  const stopped = board.stopped.filter(
    (row) => wanted(row) && named(row) && (moment === "before" || row.after),
  );
  return { cards, stopped };
}

export function changesIn(plan: PlanResponse, search: string): Effect[] {
  const states = [Resources.of(plan.before), Resources.of(plan.after)];
  const wordsOf = ({ resource, kind, description, before, after }: Effect): string[] => [
    ...states.flatMap((state) => state.namesOf(resource)),
    ...[...before, ...after].map(({ place }) => place),
    EFFECTS[kind].label,
    description,
  ];
  return plan.effects.filter(
    (effect) => effect.kind !== EffectKind.UNTOUCHED && matches(wordsOf(effect), search),
  );
}
