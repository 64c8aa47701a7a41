// Runs what the page exports, as its user would.

import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type Dashboard, expect, test } from "./dashboard";
import { FOREBEATD } from "./server";

export type Files = Record<string, string | Buffer>;

/** Runs a command in the test's folder, after putting the files there. */
export function shell(command: string, files: Files = {}) {
  const cwd = test.info().outputPath();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(`${cwd}/${name}`), { recursive: true });
    writeFileSync(`${cwd}/${name}`, content);
  }
  const PATH = `${resolve(dirname(FOREBEATD), "../clients/cli")}:${process.env.PATH}`;
  const { status, stdout, stderr } = spawnSync("bash", ["-c", command], {
    cwd,
    env: { PATH },
    encoding: "utf8",
  });
  return { status, stdout, output: (stdout + stderr).replace(/\s+/g, " ") };
}

/** Both commands give the verdict that the page shows. */
export async function expectCommandsToAgree(app: Dashboard, files: Files) {
  await app.answered();
  const [verdict] = (await app.verdict.innerText()).split("\n");
  await app.button("Export").click();
  for (const name of ["forebeat", "curl"])
    expect(shell(await app.command(name).innerText(), files).output).toContain(verdict);
  await app.button("Close").click();
}

/** Exports the check, sees it pass, and returns it. */
export async function exportedCheck(app: Dashboard, files: Files) {
  await app.button("Export").click();
  const suite = await app.download("Check for CI");
  await app.button("Close").click();
  const run = shell("forebeat check suite.yaml", { ...files, "suite.yaml": suite });
  expect(run.status, run.output).toBe(0);
  return suite;
}
