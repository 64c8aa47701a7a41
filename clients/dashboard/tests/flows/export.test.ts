import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { MARKUP, MARKUP_DESCRIPTION, MARKUP_NODE } from "./cibs";
import { type Dashboard, example, expect, test } from "./dashboard";
import { FOREBEATD } from "./server";

const POSTGRES = example("postgres.xml");

/** Runs a command in a folder that holds the given files. */
function shell(command: string, files: Record<string, string>) {
  const cwd = test.info().outputPath();
  mkdirSync(cwd, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(`${cwd}/${name}`, text);
  const PATH = `${resolve(dirname(FOREBEATD), "../clients/cli")}:${process.env.PATH}`;
  const { status, stdout, stderr } = spawnSync("bash", ["-c", command], {
    cwd,
    env: { PATH },
    encoding: "utf8",
  });
  return { status, output: (stdout + stderr).replace(/\s+/g, " ") };
}

/** Both commands, as they are copied, give the verdict that the page shows. */
async function expectCommandsToAgree(app: Dashboard, files: Record<string, string>) {
  await app.answered();
  const verdict = await app.verdict.innerText();
  await app.page.context().grantPermissions(["clipboard-read"]);
  await app.button("Export").click();
  for (const name of ["forebeat", "curl"]) {
    await app.button(`Copy the ${name} command`).click();
    const command = await app.page.evaluate(() => navigator.clipboard.readText());
    expect(command).toContain(name);
    expect(shell(command, files).output).toContain(verdict);
  }
  await app.button("Close").click();
}

test("the graph downloads in four forms", async ({ app }) => {
  await app.open(POSTGRES);
  await app.failNode("node1");
  await app.button("Export").click();
  const xml = await app.download("XML");
  const { actions } = JSON.parse(await app.download("JSON"));
  expect(xml.match(/<synapse /g)).toHaveLength(actions.length);
  expect(xml).toContain('operation_key="vip_start_0" on_node="node2"');
  expect(await app.download("DOT")).toMatch(/^ ?digraph.*"vip_start_0 node2"/s);
  expect(await app.download("SVG")).toMatch(/^<svg xmlns=.*start vip/);
});

test("the resulting CIB opens as the cluster after the scenario", async ({ app }) => {
  await app.open(POSTGRES);
  await app.failNode("node1");
  await app.button("Export").click();
  const result = await app.download("Resulting CIB");
  await app.button("Close").click();
  await app.button("Close the CIB").click();
  await app.open(result);
  await expect(app.row("node2", "vip")).toHaveText("vip");
  await expect(app.node("node1")).toContainText("Offline");
});

test("the check for CI passes, and fails once the outcome changes", async ({ app }) => {
  await app.open(POSTGRES);
  await app.failNode("node1");
  await app.details.getByRole("button", { name: "Bring up" }).click();
  await app.button("Export").click();
  const suite = await app.download("Check for CI");
  const check = (cib: string) =>
    shell("forebeat check suite.yaml", { "suite.yaml": suite, "cib.xml": cib });
  expect(check(POSTGRES)).toMatchObject({ status: 0 });
  const bans = ["node2", "node3"].map(
    (node) => `<rsc_location id="no-${node}" rsc="db-clone" node="${node}" score="-INFINITY"/>`,
  );
  expect(check(POSTGRES.replace("<constraints>", `<constraints>${bans.join("")}`))).toMatchObject({
    status: 1,
  });
});

test("the commands of a plan, a sweep and a diff give the page's answer", async ({ app }) => {
  const files = {
    "-it's mine.xml": POSTGRES,
    "new.xml": POSTGRES.replace("192.0.2.10", "192.0.2.99"),
  };
  await app.open(POSTGRES, "-it's mine.xml");
  await app.failNode("node1");
  await app.onNode("node2", "Standby");
  await expectCommandsToAgree(app, files);
  await app.view("Resilience");
  await expectCommandsToAgree(app, files);
  await app.view("Review");
  await app.choose(files["new.xml"], "new.xml");
  await expectCommandsToAgree(app, files);
});

test("markup in names and descriptions stays text in every view and export", async ({
  app,
  page,
}) => {
  const expectNoMarkup = () => expect(page.locator("i, img[src=x]")).toHaveCount(0);
  await app.open(MARKUP);
  await app.row(MARKUP_NODE, "app").click();
  await expect(app.details).toContainText(MARKUP_DESCRIPTION);
  await expect(app.region("Scores by node")).toContainText(MARKUP_NODE);
  await expectNoMarkup();
  await app.failNode(MARKUP_NODE);
  await expect(app.row("plain", "app")).toContainText(`from ${MARKUP_NODE}`);
  await expectNoMarkup();
  await expectCommandsToAgree(app, { "cib.xml": MARKUP });

  await app.button("Export").click();
  const parsed = await page.evaluate(
    (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement.textContent,
    await app.download("SVG"),
  );
  expect(parsed).toContain(`fence ${MARKUP_NODE}`);
  const suite = await app.download("Check for CI");
  expect(shell("forebeat check suite.yaml", { "suite.yaml": suite })).toMatchObject({ status: 0 });
  await app.button("Close").click();

  for (const [view, text] of [
    ["Graph", MARKUP_NODE],
    ["Resilience", MARKUP_NODE],
    ["XML", "&#60;img src=x"],
  ]) {
    await app.view(view);
    await expect(page.getByRole("main")).toContainText(text);
    await expectNoMarkup();
  }
  await expect(page).toHaveTitle("Forebeat");
});
