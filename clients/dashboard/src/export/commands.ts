// The shell commands that ask what the page asks.

import { type Entry, fieldsOf, groupIntoSteps } from "../scenario/entries";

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
    return `${flag}${value.startsWith("-") ? "=" : " "}${quoted(value)}`;
  });
  const files = [question.file, question.proposal ?? []].flat().map(path);
  return ["forebeat", question.command, ...files, ...flags].join(" ");
}

/** `base` is the page's address. The token itself is left to the variable FOREBEAT_TOKEN. */
export function curlCommand(question: Question, base: string, withToken: boolean): string {
  const query = [...parametersOf(question), ["format", "text"]].map((pair) =>
    pair.map((text = "") => encodeURIComponent(text).replaceAll("%40", "@")).join("="),
  );
  const url = quoted(`${new URL(`v1/${question.command}`, base).href}?${query.join("&")}`);
  const curl = withToken ? 'curl -H "Authorization: Bearer $FOREBEAT_TOKEN"' : "curl";
  if (question.proposal === undefined)
    return `${curl} --data-binary @${path(question.file)} ${url}`;
  // Two files need a JSON body. In base64 they may be compressed.
  const files = `--rawfile a <(base64 -w0 ${path(question.file)}) --rawfile b <(base64 -w0 ${path(question.proposal)})`;
  return `jq -n ${files} '{cib_bytes: $a, proposed_bytes: $b}' | ${curl} -H 'Content-Type: application/json' --data-binary @- ${url}`;
}
