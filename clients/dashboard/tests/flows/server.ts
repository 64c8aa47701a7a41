import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";

export const FOREBEATD = resolve(process.env.FOREBEATD ?? "../../bazel-bin/service/forebeatd");

export interface Server {
  url: string;
  stop: () => Promise<unknown>;
}

/** Starts the real forebeatd on a free port of the loopback interface. */
export function startServer(...flags: string[]): Promise<Server> {
  const child = spawn(FOREBEATD, ["--http", "127.0.0.1:0", "--grpc", "off", ...flags], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  const stop = () => child.kill("SIGKILL") && once(child, "exit");
  return new Promise((listening, failed) => {
    const log: string[] = [];
    child.on("error", failed);
    child.on("close", () => failed(new Error(`forebeatd ended:\n${log.join("\n")}`)));
    createInterface(child.stderr).on("line", (line) => {
      log.push(line);
      if (line.includes('"event":"listening"'))
        listening({ url: `${JSON.parse(line).http}/`, stop: async () => stop() });
    });
  });
}
