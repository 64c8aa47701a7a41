// Calls forebeatd's public HTTP API. Routes are relative to the page, so any path prefix works.

import {
  type DescMessage,
  type DescMethod,
  type MessageInitShape,
  type MessageShape,
  type JsonObject,
  create,
  fromJson,
  toJson,
} from "@bufbuild/protobuf";
import { signal } from "@preact/signals";
import { ErrorResponseSchema } from "../gen/api/common_pb";

/** The bearer token. Like the CIB, it is never stored. */
export const token = signal("");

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

export type Method<In extends DescMessage, Out extends DescMessage> = DescMethod & {
  input: In;
  output: Out;
};

/** A request's `bytes` fields, already in base64: a CIB is encoded once, not for each call. */
export type Files = Record<string, Blob>;

export interface CallOptions {
  files: Files;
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

/** Joins the files on as blobs, because copying a large one into a string would stall the page. */
function bodyOf(fields: JsonObject, files: Files): Blob {
  const members = [
    ...Object.entries(fields).map(([name, value]) => [`"${name}":${JSON.stringify(value)}`]),
    ...Object.entries(files).map(([name, base64]) => [`"${name}":"`, base64, '"']),
  ];
  return new Blob(["{", ...members.flatMap((parts, i) => (i > 0 ? [",", ...parts] : parts)), "}"]);
}

async function post<In extends DescMessage>(
  method: Method<In, DescMessage>,
  request: MessageInitShape<In>,
  { files, signal }: CallOptions,
): Promise<Response> {
  const fields = toJson(method.input, create(method.input, request)) as JsonObject;
  const headers = new Headers({ "Content-Type": "application/json" });
  if (token.value) headers.set("Authorization", `Bearer ${token.value}`);
  const body = bodyOf(fields, files);
  const response = await fetch(routeOf(method), { method: "POST", headers, body, signal }).catch(
    () => Promise.reject(new Problem("The server cannot be reached.")),
  );
  if (response.status === 401) tokenWanted.value = true;
  if (!response.ok) throw await refusal(response);
  return response;
}

export async function call<In extends DescMessage, Out extends DescMessage>(
  method: Method<In, Out>,
  request: MessageInitShape<In>,
  options: CallOptions,
): Promise<MessageShape<Out>> {
  const response = await post(method, request, options);
  const body = (await response.json()) as JsonObject;
  return fromJson(method.output, body, { ignoreUnknownFields: true });
}

/** Makes a request for a format other than JSON, and returns the body as it is. */
export async function callForFile<In extends DescMessage>(
  method: Method<In, DescMessage>,
  request: MessageInitShape<In>,
): Promise<Blob> {
  return (await post(method, request, { files: {} })).blob();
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
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    yield lines.map((line) => {
      const body = JSON.parse(line) as JsonObject;
      const problem = problemIn(body);
      if (problem) throw problem;
      return fromJson(method.output, body, { ignoreUnknownFields: true });
    });
  }
}
