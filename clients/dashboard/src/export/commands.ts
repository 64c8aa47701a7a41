// The shell commands that ask what the page asks.

import { toJsonString } from "@bufbuild/protobuf";
import { ScenarioSchema } from "../gen/api/scenario_pb";
import { type Entry, fieldsOf, groupIntoSteps, subjectOf, toScenario } from "../scenario/entries";
import { NO_SETTINGS, type Settings } from "../state/settings";

type Parameter = [name: string, value?: string];

export interface Question {
  command: "plan" | "sweep" | "diff" | "validate";
  file: string;
  proposal?: string;
  scenario: readonly Entry[];
  settings?: Settings;
  /** The request's other fields, by their names in the API. Empty ones are left out. */
  options?: Parameter[];
}

/** Makes any text one word of a POSIX shell. */
export function quoted(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** A file whose name starts with a dash must not be read as a flag or as standard input. */
function path(name: string): string {
  return quoted(name.startsWith("-") ? `./${name}` : name);
}

/** Every field that is not a file, with a bare "then" between steps. */
function parametersOf({ scenario, settings = NO_SETTINGS, options = [] }: Question): Parameter[] {
  const steps = groupIntoSteps(scenario).map(fieldsOf);
  const others: Parameter[] = [
    ...options,
    ["pacemaker_version", settings.pacemakerVersion],
    ["effective_time", settings.effectiveTime],
    ["time_zone", settings.timeZone],
    ["nodes", settings.nodes],
  ];
  return [
    ...steps.flatMap((fields, i): Parameter[] => (i > 0 ? [["then"], ...fields] : fields)),
    ...others.filter(([, value]) => value),
  ];
}

function flagOf([name, value]: Parameter): string {
  const flag = name === "effective_time" ? "--at" : `--${name.replaceAll("_", "-")}`;
  if (value === undefined || name === "heal") return flag;
  // These two flags take a file.
  if (name === "pcs" || name === "crm") return `${flag} <(printf %s ${quoted(value)})`;
  return `${flag}${value.startsWith("-") ? "=" : " "}${quoted(value)}`;
}

export function forebeatCommand(question: Question): string {
  const { corosync, agents } = question.settings ?? NO_SETTINGS;
  return [
    `forebeat ${question.command}`,
    ...[question.file, question.proposal ?? []].flat().map(path),
    ...parametersOf(question).map(flagOf),
    ...(corosync ? [`--corosync ${path(corosync.name)}`] : []),
    ...agents.map(({ name }) => `--agents ${path(name)}`),
  ].join(" ");
}

function urlOf(question: Question, base: string): string {
  const query = [...parametersOf(question), ["format", "text"]].map((pair) =>
    pair.map((text = "") => encodeURIComponent(text).replaceAll("%40", "@")).join("="),
  );
  return quoted(`${new URL(`v1/${question.command}`, base).href}?${query.join("&")}`);
}

/** In base64 a file may be compressed. */
function bytesFor(field: string, file: string): string {
  return `--rawfile ${field} <(base64 -w0 ${path(file)})`;
}

/** jq's arguments for the files besides the CIB. */
function otherFiles({
  proposal,
  settings: { corosync, agents } = NO_SETTINGS,
}: Question): string[] {
  const texts = agents.map(({ name }) => `jq -Rs . ${path(name)}`);
  return [
    ...(proposal === undefined ? [] : [bytesFor("proposed_bytes", proposal)]),
    ...(corosync ? [`--rawfile corosync ${path(corosync.name)}`] : []),
    ...(texts.length > 0 ? [`--slurpfile agents <(${texts.join("; ")})`] : []),
  ];
}

/** `base` is the page's address. The token itself is left to the variable FOREBEAT_TOKEN. */
export function curlCommand(question: Question, base: string, withToken: boolean): string {
  const { file, scenario } = question;
  const curl = withToken ? 'curl -H "Authorization: Bearer $FOREBEAT_TOKEN"' : "curl";
  // Proxies log URLs, so a scenario that sets any value goes in a JSON body, as two files must.
  const setsValues = scenario.some((entry) => subjectOf(entry) !== entry.value);
  if (otherFiles(question).length === 0 && !setsValues)
    return `${curl} --data-binary @${path(file)} ${urlOf(question, base)}`;

  const inputs = [bytesFor("cib_bytes", file), ...otherFiles(question)];
  const steps = toScenario(scenario);
  if (steps) inputs.push(`--argjson scenario ${quoted(toJsonString(ScenarioSchema, steps))}`);
  const url = urlOf({ ...question, scenario: [] }, base);
  return `jq -n ${inputs.join(" ")} '$ARGS.named' | ${curl} -H 'Content-Type: application/json' --data-binary @- ${url}`;
}
