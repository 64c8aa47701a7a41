// Writes a question and its outcome as a suite for `forebeat check`. The server runs the suite
// first, so that it holds only what passes, however a fence race ends.

import { Document } from "yaml";
import { Problem, call } from "../api/client";
import { Role } from "../gen/api/cluster_pb";
import type { DiffResponse } from "../gen/api/diff_pb";
import { type Effect, EffectKind, Ending } from "../gen/api/effects_pb";
import type { PlanResponse } from "../gen/api/plan_pb";
import { Scheduler } from "../gen/api/scheduler_pb";
import { type Entry, describe, fieldsOf, groupIntoSteps, toScenario } from "../scenario/entries";
import { NO_SETTINGS } from "../state/settings";
import type { Workspace } from "../state/workspace";
import { type Question, quoted } from "./commands";

type Expectation = string | Record<string, unknown>;

/** What is worth holding a resource to. It names no nodes, which a harmless change could alter. */
function expectationsOf(
  effect: Effect,
  wentDown = effect.kind === EffectKind.STOPPED,
): Expectation[] {
  const { resource, kind, fenceDevice } = effect;
  if (fenceDevice) return [];
  const working = effect.after.filter(({ failed }) => !failed);
  const promoted = working.filter(({ role }) => role === Role.PROMOTED).length;
  const all: [holds: boolean, Expectation][] = [
    [kind === EffectKind.BLOCKED, { blocked: resource }],
    [wentDown && effect.after.length === 0, { stopped: resource }],
    [working.length === 1, { running: resource }],
    [working.length > 1, { running: { resource, at_least: working.length } }],
    [promoted > 0, { promoted: { resource, count: promoted } }],
    [working.length > 0 && kind === EffectKind.UNTOUCHED, { untouched: resource }],
  ];
  return all.flatMap(([holds, expectation]) => (holds ? [expectation] : []));
}

function ofCluster({
  ending,
  endingReason,
  fencedNodes,
}: PlanResponse | DiffResponse): Expectation[] {
  if (ending === Ending.LOOP || ending === Ending.ROUND_LIMIT) {
    throw new Problem(
      `There is no check, because the cluster never comes to rest and so has no outcome to expect: ${endingReason}.`,
    );
  }
  const fenced = [...new Set(fencedNodes)].map((node) => ({ fenced: node }));
  return ["settles", ...(fenced.length > 0 ? fenced : ["nothing_fenced"])];
}

function ofPlan(plan: PlanResponse): Expectation[] {
  const down = new Set(plan.outages.flatMap(({ resources }) => resources));
  return [
    ...ofCluster(plan),
    ...(plan.partitions.length > 0 ? ["never_active_twice", "nothing_lost"] : []),
    ...plan.effects.flatMap((effect) =>
      expectationsOf(effect, down.has(effect.resource) || undefined),
    ),
  ];
}

/** A diff has effects only for what changes. */
function ofDiff(diff: DiffResponse): Expectation[] {
  const effects = [...diff.pending, ...diff.effects.flatMap(({ effect }) => effect ?? [])];
  const changed = new Map(effects.map((effect) => [effect.resource, effect]));
  const active = diff.after?.resources.filter(({ nodes }) => nodes.length > 0) ?? [];
  const others = [...new Set(active.map(({ countedAs }) => countedAs))].filter(
    (id) => id && !changed.has(id),
  );
  return [
    ...ofCluster(diff),
    ...[...changed.values()].flatMap((effect) => expectationsOf(effect)),
    ...others.flatMap((id) => [{ running: id }, { untouched: id }]),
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

function suiteText(question: Question, expect: Expectation[]): string {
  const { file, proposal, scenario, settings = NO_SETTINGS } = question;
  const name = describe(scenario) || (proposal ? "Pushing the proposal" : "The cluster as it is");
  const when = scenario.length > 0 ? groupIntoSteps(scenario).map(stepOf) : undefined;
  const suite = {
    version: 1,
    cib: file,
    proposed: proposal,
    pacemaker_version: settings.pacemakerVersion || undefined,
    time_zone: settings.timeZone || undefined,
    corosync: settings.corosync?.name,
    agents: settings.agents.length > 0 ? settings.agents.map((one) => one.name) : undefined,
    checks: [{ name, when, expect }],
  };
  // YAML 1.1 quotes words such as "no" and "on", which some readers take for booleans.
  const document = new Document(suite, { version: "1.1" });
  // A suite has no keys for these two.
  const flags = Object.entries({ "--nodes": settings.nodes, "--at": settings.effectiveTime })
    .filter(([, value]) => value)
    .map(([flag, value]) => `${flag} ${quoted(value)}`);
  if (flags.length > 0) document.commentBefore = ` Run it with ${flags.join(" ")}`;
  return document.toString({ lineWidth: 0, directives: false });
}

/** Throws a Problem that says why, if there is no check that passes. */
export async function suiteFor(
  question: Question,
  workspace: Workspace,
  abort: AbortSignal,
): Promise<string> {
  const options = question.proposal
    ? workspace.optionsWithProposal(abort)
    : workspace.options(abort);
  const scenario = toScenario(question.scenario);
  const wished = question.proposal
    ? ofDiff(await call(Scheduler.method.diff, {}, options))
    : ofPlan(await call(Scheduler.method.plan, { scenario }, options));
  const suite = suiteText(question, wished);
  const [result] = (await call(Scheduler.method.check, { suite }, options)).results;
  if (result?.error) throw new Problem(`There is no check: ${result.error.message}.`);
  const holding = wished.filter((_, i) => result?.expectations[i]?.passed);
  if (holding.length === 0)
    throw new Problem("There is no check, because nothing that a check can expect holds.");
  return suiteText(question, holding);
}
