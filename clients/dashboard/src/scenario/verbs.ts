// The scenario vocabulary: every field of a Step, and how its value is put together.

import type { Step } from "../gen/api/scenario_pb";
import type { Language } from "../state/settings";

export type VerbName = Exclude<keyof Step, `$${string}`>;

/** One input of a verb's form. */
export interface Part {
  name: PartName;
  label: string;
  /** What precedes it in the value. */
  lead?: string;
  /** If left empty, it is dropped with its `lead`, or kept as an empty value. */
  empty?: "dropped" | "kept";
  hint?: string;
  choices?: string[];
}

export type PartName =
  "node" | "nodes" | "resource" | "element" | "target" | "name" | "value" | "text";
export type PartValues = Partial<Record<PartName, string>>;

/** An entry that is still to be completed. */
export interface Draft {
  /** Left out, the user chooses. */
  verb?: VerbName;
  /** What is settled, and so is not asked for. */
  values: PartValues;
  /** What its fields hold at first. */
  typed?: PartValues;
}

export interface Verb {
  label: string;
  parts: Part[];
}

const NODE: Part = { name: "node", label: "Node" };
const RESOURCE: Part = { name: "resource", label: "Resource" };
const AT_NODE: Part = { ...NODE, lead: "@" };
const AT_ANY_NODE: Part = { ...AT_NODE, empty: "dropped" };
const TARGET: Part = { name: "target", label: "Node, resource or “cluster”" };
const TICKET: Part = { name: "name", label: "Ticket" };
const NAME: Part = { name: "name", label: "Name", lead: ":" };
const VALUE: Part = {
  name: "value",
  label: "Value",
  lead: "=",
  empty: "kept",
  hint: "Empty deletes it",
};
const OPERATION: Part = {
  name: "name",
  label: "Operation",
  lead: ":",
  choices: [
    ...["start", "stop", "promote", "demote", "monitor", "probe"],
    ...["migrate_to", "migrate_from", "reload-agent"],
  ],
};
const EXIT_CODE: Part = { name: "value", label: "Exit code", lead: "=", empty: "dropped" };

export const VERBS: Record<VerbName, Verb> = {
  nodeFail: { label: "Fail node", parts: [NODE] },
  nodeShutdown: { label: "Shut down", parts: [NODE] },
  nodeUp: { label: "Bring up", parts: [NODE] },
  standby: { label: "Standby", parts: [NODE] },
  unstandby: { label: "End standby", parts: [NODE] },
  fenceFail: { label: "Break fencing", parts: [NODE] },
  partition: {
    label: "Cut off",
    parts: [{ name: "nodes", label: "Nodes to cut off from the rest" }],
  },
  heal: {
    label: "Heal partition",
    parts: [{ name: "value", label: "Heal", choices: ["true"] }],
  },
  nodeAttribute: { label: "Set attribute", parts: [NODE, NAME, VALUE] },
  resourceFail: { label: "Fail resource", parts: [RESOURCE, AT_ANY_NODE] },
  opFail: { label: "Break operation", parts: [RESOURCE, OPERATION, AT_ANY_NODE, EXIT_CODE] },
  move: { label: "Move", parts: [RESOURCE, AT_NODE] },
  ban: { label: "Ban", parts: [RESOURCE, AT_NODE] },
  clear: { label: "Clear moves", parts: [RESOURCE, AT_ANY_NODE] },
  cleanup: { label: "Clean up", parts: [RESOURCE, AT_ANY_NODE] },
  refresh: { label: "Refresh", parts: [RESOURCE, AT_ANY_NODE] },
  repair: { label: "Repair", parts: [RESOURCE, AT_ANY_NODE] },
  disable: { label: "Disable", parts: [RESOURCE] },
  enable: { label: "Enable", parts: [RESOURCE] },
  promotionScore: {
    label: "Set promotion score",
    parts: [RESOURCE, AT_NODE, { name: "value", label: "Score", lead: "=" }],
  },
  meta: { label: "Set meta-attribute", parts: [RESOURCE, NAME, VALUE] },
  param: { label: "Set parameter", parts: [RESOURCE, NAME, VALUE] },
  maintenance: { label: "Maintenance", parts: [TARGET] },
  unmaintenance: { label: "End maintenance", parts: [TARGET] },
  option: { label: "Set cluster option", parts: [{ ...NAME, lead: "" }, VALUE] },
  quorum: {
    label: "Set quorum",
    parts: [{ name: "value", label: "Has quorum", choices: ["false", "true"] }],
  },
  wait: { label: "Wait", parts: [{ name: "value", label: "Duration", hint: "90s, 15min or 2d" }] },
  ticketGrant: { label: "Grant ticket", parts: [TICKET] },
  ticketRevoke: { label: "Revoke ticket", parts: [TICKET] },
  ticketStandby: { label: "Put ticket in standby", parts: [TICKET] },
  ticketActivate: { label: "Activate ticket", parts: [TICKET] },
  add: { label: "Add XML", parts: [{ name: "text", label: "Constraint or resource" }] },
  pcs: { label: "Apply pcs commands", parts: [{ name: "text", label: "Commands" }] },
  crm: { label: "Apply crm text", parts: [{ name: "text", label: "Commands or declarations" }] },
  remove: {
    label: "Remove",
    parts: [{ name: "element", label: "Id of a resource or constraint" }],
  },
};

export const VERB_NAMES = Object.keys(VERBS) as VerbName[];

/** The verb's value, or nothing while a part that it needs is missing. */
export function compose(verb: VerbName, values: PartValues): string | undefined {
  let composed = "";
  for (const { name, lead = "", empty, choices } of VERBS[verb].parts) {
    const given = values[name] ?? choices?.[0] ?? "";
    // Spaces around the value of a parameter are part of it.
    const value = empty === "kept" ? given : given.trim();
    if (!value && !empty) return undefined;
    if (value || empty === "kept") composed += lead + value;
  }
  return composed;
}

/** The tool that pasted commands or declarations are for, if they look like either's. */
export function languageOf(text: string): Language | undefined {
  if (/^\s*</.test(text)) return undefined;
  if (/(^|[$#>] |sudo )\s*pcs\s/m.test(text)) return "pcs";
  const declaration = /^\s*(primitive|group|clone|ms|location|colocation|order|property)\s+\S/m;
  return /(^|[$#>] |sudo )\s*crm\s/m.test(text) || declaration.test(text) ? "crm" : undefined;
}
