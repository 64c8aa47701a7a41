import { MARKUP, MARKUP_DESCRIPTION, MARKUP_NODE, PAIR, shop } from "./cibs";
import { example, expect, test } from "./dashboard";
import { expectCommandsToAgree, exportedCheck, shell } from "./shell";

const POSTGRES = example("postgres.xml");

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

test("a command is copied as it is shown", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read"]);
  await app.open(POSTGRES);
  await app.button("Export").click();
  await app.button("Copy the forebeat command").click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("forebeat plan cib.xml");
});

test("each round's graph has a name of its own", async ({ app, page }) => {
  await app.open(POSTGRES);
  await app.failNode("node3");
  await app.details.getByRole("button", { name: "Bring up" }).click();
  await expect(app.region("Rounds")).toContainText("Round 2");
  await app.button("Export").click();
  expect((await app.downloadFile("DOT")).name).toBe("cib-round-1-graph.dot");
  await page.getByRole("combobox", { name: "Round", exact: true }).selectOption({ index: 1 });
  expect((await app.downloadFile("DOT")).name).toBe("cib-round-2-graph.dot");
});

test("the check guards an outcome that is blocked", async ({ app }) => {
  await app.open(shop());
  await app.add("Break fencing", { Node: "node1" });
  await app.failNode("node1");
  const suite = await exportedCheck(app, { "cib.xml": shop() });
  expect(suite).toContain("blocked: web");
  const elsewhere = shop().replace('node="node1" score="100"', 'node="node2" score="100"');
  expect(shell("forebeat check suite.yaml", { "cib.xml": elsewhere }).status).toBe(1);
});

test("the check holds however a fence race ends", async ({ app }) => {
  await app.open(PAIR);
  await app.split("node2");
  await expect(app.region("Fence race")).toBeVisible();
  expect(await exportedCheck(app, { "cib.xml": PAIR })).toContain("never_active_twice");
});

test("after a loop the dialog says why there is no check", async ({ app }) => {
  await app.open(shop());
  await app.add("Set meta-attribute", { Resource: "web", Name: "migration-threshold", Value: "0" });
  await app.add("Break operation", { Resource: "web", Operation: "monitor" });
  await expect(app.verdict).toContainText("does not settle");
  await app.button("Export").click();
  await app.button("Check for CI").click();
  await expect(app.dialog.getByRole("alert")).toContainText("never comes to rest");
});

test("the exports of a review are about the proposal, even one of the same name", async ({
  app,
}) => {
  const proposal = POSTGRES.replace("192.0.2.10", "192.0.2.99");
  await app.open(POSTGRES);
  await app.view("Review");
  await app.open(proposal);
  await app.button("Export").click();
  await expect(app.button("Resulting CIB")).toHaveCount(0);
  const { name, text } = await app.downloadFile("proposed-cib.xml");
  await app.button("Close").click();
  expect(text).toBe(proposal);
  const files = { "cib.xml": POSTGRES, [name]: text };
  await expectCommandsToAgree(app, files);
  expect(await exportedCheck(app, files)).toMatch(/proposed: proposed-cib.xml[^]*untouched: db/);
  const stopping = proposal.replace(
    "<constraints>",
    '<constraints><rsc_location id="no" rsc="db-clone" node="node1" score="-INFINITY"/>',
  );
  expect(shell("forebeat check suite.yaml", { [name]: stopping }).status).toBe(1);
});

test("the scenario's edits and the rolling runbook come for either tool", async ({ app, page }) => {
  await app.open(POSTGRES);
  await app.onNode("node3", "Standby");
  await app.button("Export").click();
  await expect(app.command("pcs")).toHaveText("pcs node standby node3");
  await page.getByRole("radio", { name: "crm" }).check();
  await expect(app.command("crm")).toHaveText("crm node standby node3");
  const expected = shell(
    "forebeat plan cib.xml --standby node3 --rolling --commands crm --format markdown",
    { "cib.xml": POSTGRES },
  );
  expect(await app.downloadFile("Rolling runbook")).toEqual({
    name: "cib-runbook.md",
    text: expected.stdout,
  });
});

test("a runbook that takes a service down says so on the page", async ({ app }) => {
  await app.open(POSTGRES);
  await app.onNode("node3", "Standby");
  await app.onNode("node2", "Standby");
  await app.button("Export").click();
  await app.download("Rolling runbook");
  await expect(app.dialog.getByRole("alert")).toContainText("No order keeps every service up");
});

test("no password of the CIB is on the page or in an export that is not exact", async ({
  app,
  page,
}) => {
  const secrets = [
    "username=a,password=s3cret-1",
    "https://me:s3cret-2@example.com/",
    "-ps3cret-3",
  ];
  const pairs = secrets.map(
    (value, i) => `<nvpair id="s${i}" name="options${i}" value="${value}"/>`,
  );
  const cib = shop().replace(
    'type="nginx">',
    `type="nginx"><instance_attributes id="s">${pairs.join("")}</instance_attributes>`,
  );
  await app.open(cib);
  await app.failNode("node1");
  await app.button("Export").click();
  for (const label of ["JSON", "DOT", "SVG", "Check for CI", "Rolling runbook"])
    expect(await app.download(label)).not.toContain("s3cret");
  await expect(page.locator("body")).not.toContainText("s3cret");
  await app.button("Close").click();
  await app.view("XML");
  await page.getByRole("searchbox").fill("options2");
  await expect(app.markedLine).toContainText("****");
  await expect(page.locator("body")).not.toContainText("s3cret");
  await app.view("Review");
  await app.open(cib.replaceAll("s3cret", "s3cret-new"), "new.xml");
  await expect(app.region("Changes to the configuration")).toContainText("options0");
  await expect(page.locator("body")).not.toContainText("s3cret");
});
