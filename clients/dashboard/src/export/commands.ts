// The shell commands that ask what the page asks.

import { toJsonString } from "@bufbuild/protobuf";
import { ScenarioSchema } from "../gen/api/scenario_pb";
import { type Entry, fieldsOf, groupIntoSteps, subjectOf, toScenario } from "../scenario/entries";

export interface Question {
  command: "plan" | "sweep" | "diff" | "validate";
  file: string;
  proposal?: string;
  scenario: readonly Entry[];
  /** The request's other fields, by their names in the API. */
  options?: [name: string, value: string][];
}

/** Makes any text one word of a POSIX shell. */
export function quoted(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** A file whose name starts with a dash must not be read as a flag or as standard input. */
function path(name: string): string {
  return quoted(name.startsWith("-") ? `./${name}` : name);
}

/** Every field, with a bare "then" between steps. */
function parametersOf({ scenario, options = [] }: Question): [name: string, value?: string][] {
  const steps = groupIntoSteps(scenario).map(fieldsOf);
  return [
    ...steps.flatMap((fields, i): [string, string?][] => (i > 0 ? [["then"], ...fields] : fields)),
    ...options,
  ];
}

export function forebeatCommand(question: Question): string {
  const flags = parametersOf(question).map(([name, value]) => {
    const flag = `--${name.replaceAll("_", "-")}`;
    if (value === undefined) return flag;
    // These two flags take a file.
    if (name === "pcs" || name === "crm") return `${flag} <(printf %s ${quoted(value)})`;
    return `${flag}${value.startsWith("-") ? "=" : " "}${quoted(value)}`;
  });
  const files = [question.file, question.proposal ?? []].flat().map(path);
  return ["forebeat", question.command, ...files, ...flags].join(" ");
}

function urlOf(question: Question, base: string): string {
  const query = [...parametersOf(question), ["format", "text"]].map((pair) =>
    pair.map((text = "") => encodeURIComponent(text).replaceAll("%40", "@")).join("="),
  );
  return quoted(`${new URL(`v1/${question.command}`, base).href}?${query.join("&")}`);
}

/** `base` is the page's address. The token itself is left to the variable FOREBEAT_TOKEN. */
export function curlCommand(question: Question, base: string, withToken: boolean): string {
  const { file, proposal, scenario } = question;
  const curl = withToken ? 'curl -H "Authorization: Bearer $FOREBEAT_TOKEN"' : "curl";
  // Proxies log URLs, so a scenario that sets any value goes in a JSON body, as two files must.
  const setsValues = scenario.some((entry) => subjectOf(entry) !== entry.value);
  if (proposal === undefined && !setsValues)
    return `${curl} --data-binary @${path(file)} ${urlOf(question, base)}`;

  // In base64 the files may be compressed.
  const inputs = [`--rawfile cib_bytes <(base64 -w0 ${path(file)})`];
  if (proposal !== undefined)
    inputs.push(`--rawfile proposed_bytes <(base64 -w0 ${path(proposal)})`);
  const steps = toScenario(scenario);
  if (steps) inputs.push(`--argjson scenario ${quoted(toJsonString(ScenarioSchema, steps))}`);
  const url = urlOf({ ...question, scenario: [] }, base);
  return `jq -n ${inputs.join(" ")} '$ARGS.named' | ${curl} -H 'Content-Type: application/json' --data-binary @- ${url}`;
}
