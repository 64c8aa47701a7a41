// A scenario as the user sees it, a flat list, and as the API takes it, in steps.

import { create } from "@bufbuild/protobuf";
import { type Scenario, type Step, ScenarioSchema, StepSchema } from "../gen/api/scenario_pb";
import { VERBS, VERB_NAMES, type VerbName } from "./verbs";

export interface Entry {
  /** "settle" is a step of its own, in which nothing happens. */
  verb: VerbName | "settle";
  value: string;
  /** It happens at the same time as the entry before it, not once that has settled. */
  together?: boolean;
}

export const SETTLE: Entry = { verb: "settle", value: "" };

export function labelOf({ verb }: Entry): string {
  return verb === "settle" ? "Finish what is pending" : VERBS[verb].label;
}

/** What the entry acts on. What it sets, or the XML that it adds, may be a password. */
export function subjectOf({ verb, value }: Entry): string {
  if (verb === "settle") return "";
  const { parts } = VERBS[verb];
  if (parts.some(({ name }) => name === "text")) return "";
  return parts.some(({ empty }) => empty === "kept") ? value.replace(/=[^]*/, "") : value;
}

/** It holds no value that an entry sets, so it may serve as a name. */
export function describe(entries: readonly Entry[]): string {
  const words = (entry: Entry): string => `${labelOf(entry)} ${subjectOf(entry)}`.trim();
  return groupIntoSteps(entries)
    .map((step) => step.map(words).join(" and "))
    .join(", then ");
}

/** A step has room for only one wait, one quorum and one heal. */
export function canJoin(step: readonly Entry[], { verb }: Entry): boolean {
  if (verb === "settle" || step[0]?.verb === "settle") return false;
  const single = verb === "wait" || verb === "quorum" || verb === "heal";
  return !single || step.every((other) => other.verb !== verb);
}

export function groupIntoSteps(entries: readonly Entry[]): Entry[][] {
  const steps: Entry[][] = [];
  for (const entry of entries) {
    const last = steps.at(-1);
    if (last && entry.together && canJoin(last, entry)) last.push(entry);
    else steps.push([entry]);
  }
  return steps;
}

function toStep(entries: readonly Entry[]): Step {
  const step = create(StepSchema);
  for (const { verb, value } of entries) {
    if (verb === "quorum" || verb === "heal") step[verb] = value === "true";
    else if (verb === "wait") step.wait = value;
    else if (verb !== "settle") step[verb].push(value);
  }
  return step;
}

export function toScenario(entries: readonly Entry[]): Scenario | undefined {
  if (entries.length === 0) return undefined;
  return create(ScenarioSchema, { steps: groupIntoSteps(entries).map(toStep) });
}

export function entriesOf(step: Step): Entry[] {
  const valuesOf = (verb: VerbName): string[] =>
    verb === "heal" && !step.heal ? [] : [step[verb] ?? []].flat().map(String).filter(Boolean);
  return VERB_NAMES.flatMap((verb) => valuesOf(verb).map((value) => ({ verb, value }))).map(
    (entry, i) => ({ ...entry, together: i > 0 }),
  );
}

/** The list without one entry. The rest of its step stays a step of its own. */
export function without(entries: readonly Entry[], index: number): Entry[] {
  const opensStep = !entries[index]?.together;
  return entries
    .map((entry, i) => (i === index + 1 && opensStep ? { ...entry, together: false } : entry))
    .filter((_, i) => i !== index);
}

/** A step as pairs of a field's name in the API and a value. */
export function fieldsOf(step: readonly Entry[]): [name: string, value: string][] {
  return step.flatMap(({ verb, value }): [string, string][] =>
    verb === "settle" ? [] : [[StepSchema.field[verb].name, value]],
  );
}
