// Writes a scenario and its outcome as a suite for `forebeat check`.

import { stringify } from "yaml";
import { Role } from "../gen/api/cluster_pb";
import { type Effect, EffectKind, Ending } from "../gen/api/effects_pb";
import type { PlanResponse } from "../gen/api/plan_pb";
import { type Entry, describe, fieldsOf, groupIntoSteps } from "../scenario/entries";

type Expectation = string | Record<string, unknown>;

/** What is worth holding a resource to. It names no nodes, which a harmless change could alter. */
function expectationsOf({ resource, kind, after, fenceDevice }: Effect): Expectation[] {
  if (fenceDevice || kind === EffectKind.BLOCKED) return [];
  if (after.length === 0) return kind === EffectKind.STOPPED ? [{ stopped: resource }] : [];
  const promoted = after.filter(({ role }) => role === Role.PROMOTED).length;
  return [
    { running: after.length > 1 ? { resource, at_least: after.length } : resource },
    ...(promoted > 0 ? [{ promoted: { resource, count: promoted } }] : []),
    ...(kind === EffectKind.UNTOUCHED ? [{ untouched: resource }] : []),
  ];
}

function stepOf(entries: Entry[]): Record<string, unknown> {
  const values = new Map<string, string[]>();
  for (const [name, value] of fieldsOf(entries))
    values.set(name, [...(values.get(name) ?? []), value]);
  const written = (name: string, all: string[]): unknown =>
    name === "quorum" || name === "heal" ? all[0] === "true" : all.length > 1 ? all : all[0];
  return Object.fromEntries([...values].map(([name, all]) => [name, written(name, all)]));
}

export function suiteFor(file: string, scenario: readonly Entry[], plan: PlanResponse): string {
  const expect = [
    ...(plan.ending === Ending.QUIET ? ["settles"] : []),
    ...(plan.fencedNodes.length === 0 ? ["nothing_fenced"] : []),
    ...plan.effects.flatMap(expectationsOf),
  ];
  const when = scenario.length > 0 ? groupIntoSteps(scenario).map(stepOf) : undefined;
  const check = { name: describe(scenario) || "The cluster as it is", when, expect };
  // YAML 1.1 quotes words such as "no" and "on", which some readers take for booleans.
  return stringify({ version: 1, cib: file, checks: [check] }, { version: "1.1", lineWidth: 0 });
}
