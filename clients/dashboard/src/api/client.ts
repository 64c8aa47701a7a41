// Calls forebeatd's public HTTP API. Routes are relative to the page, so any path prefix works.

import {
  type DescMessage,
  type DescMethod,
  type MessageInitShape,
  type MessageShape,
  type JsonObject,
  type JsonValue,
  create,
  fromJson,
  toJson,
} from "@bufbuild/protobuf";
import { signal } from "@preact/signals";
import { ErrorResponseSchema } from "../gen/api/common_pb";

/** The bearer token. Like the CIB, it is never stored. Each entry is new, and so asks again. */
export const token = signal({ text: "" });

/** Whether the server has refused a request for want of a valid token. */
export const tokenWanted = signal(false);

/** Why there is no answer. */
export class Problem extends Error {
  constructor(
    message: string,
    readonly place: { line?: number; xmlId?: string; requestId?: string } = {},
  ) {
    super(message);
  }

  static from(thrown: unknown): Problem {
    if (thrown instanceof Problem) return thrown;
    return new Problem(thrown instanceof Error ? thrown.message : String(thrown));
  }
}

export const UNREACHABLE = "The server cannot be reached.";

export type Method<In extends DescMessage, Out extends DescMessage> = DescMethod & {
  input: In;
  output: Out;
};

/**
 * Fields of a request that stay the same from call to call, by their names in JSON. A Blob is the
 * value of a `bytes` field, already in base64: a CIB is encoded once, not for each call.
 */
export interface Given {
  [name: string]: Value;
}

type Value = Blob | JsonValue | Given | Value[];

export interface CallOptions {
  given?: Given;
  signal?: AbortSignal;
}

function routeOf(method: DescMethod): URL {
  return new URL(`v1/${method.name.toLowerCase()}`, document.baseURI);
}

function problemIn(body: JsonObject): Problem | undefined {
  const { error } = fromJson(ErrorResponseSchema, body, { ignoreUnknownFields: true });
  return error && new Problem(error.message, error);
}

async function refusal(response: Response): Promise<Problem> {
  // A proxy in front of the server answers in its own words.
  const body = await response.json().then(problemIn, () => undefined);
  return body ?? new Problem(`The server answered ${response.status} ${response.statusText}.`);
}

/** JSON in parts, because copying a large file into a string would stall the page. */
function partsOf(value: Value): BlobPart[] {
  const joined = (items: BlobPart[][]): BlobPart[] =>
    items.flatMap((parts, i) => (i > 0 ? [",", ...parts] : parts));
  if (value instanceof Blob) return ['"', value, '"'];
  if (Array.isArray(value)) return ["[", ...joined(value.map(partsOf)), "]"];
  if (typeof value !== "object" || value === null) return [JSON.stringify(value)];
  const members = Object.entries(value).map(([name, one]) => [`"${name}":`, ...partsOf(one)]);
  return ["{", ...joined(members), "}"];
}

async function post<In extends DescMessage>(
  method: Method<In, DescMessage>,
  request: MessageInitShape<In>,
  { given, signal }: CallOptions,
): Promise<Response> {
  const fields = toJson(method.input, create(method.input, request)) as JsonObject;
  const headers = new Headers({ "Content-Type": "application/json" });
  if (token.value.text) headers.set("Authorization", `Bearer ${token.value.text}`);
  const body = new Blob(partsOf({ ...given, ...fields }));
  const response = await fetch(routeOf(method), { method: "POST", headers, body, signal }).catch(
    () => Promise.reject(new Problem(UNREACHABLE)),
  );
  if (response.status === 401) tokenWanted.value = true;
  if (!response.ok) throw await refusal(response);
  return response;
}

/** Browsers call it a "network error" or the like. */
function brokenOff(): never {
  throw new Problem("The connection to the server broke off.");
}

export async function call<In extends DescMessage, Out extends DescMessage>(
  method: Method<In, Out>,
  request: MessageInitShape<In>,
  options: CallOptions,
): Promise<MessageShape<Out>> {
  const response = await post(method, request, options);
  const body = (await response.json().catch(brokenOff)) as JsonObject;
  return fromJson(method.output, body, { ignoreUnknownFields: true });
}

/** Makes a request for a format other than JSON, and returns the body as it is. */
export async function callForFile<In extends DescMessage>(
  method: Method<In, DescMessage>,
  request: MessageInitShape<In>,
  options: CallOptions,
): Promise<Blob> {
  return (await post(method, request, options)).blob().catch(brokenOff);
}

/** Makes a request for JSON Lines, and yields the messages in the batches in which they arrive. */
export async function* stream<In extends DescMessage, Out extends DescMessage>(
  method: Method<In, Out>,
  request: MessageInitShape<In>,
  options: CallOptions,
): AsyncGenerator<MessageShape<Out>[]> {
  const response = await post(method, request, options);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  const next = async (): Promise<string | undefined> =>
    (await reader?.read().catch(brokenOff))?.value;
  for (let chunk = await next(); chunk !== undefined; chunk = await next()) {
    const lines = (unfinished + chunk).split("\n");
    unfinished = lines.pop() ?? "";
    yield lines.map((line) => {
      const body = JSON.parse(line) as JsonObject;
      const problem = problemIn(body);
      if (problem) throw problem;
      return fromJson(method.output, body, { ignoreUnknownFields: true });
    });
  }
}

/** For a stream that tells of its progress and then has the whole answer in its last message. */
export async function lastOf<T>(
  batches: AsyncIterable<T[]>,
  report: (progress?: T) => void,
): Promise<T | undefined> {
  let last: T | undefined;
  for await (const batch of batches) report((last = batch.at(-1) ?? last));
  return last;
}
