import { PINNED, shop } from "./cibs";
import { example, expect, test } from "./dashboard";
import { expectCommandsToAgree, exportedCheck } from "./shell";

const POSTGRES = example("postgres.xml");

test("the heat map puts the worst first, and a cell opens its scenario", async ({ app, page }) => {
  await app.open(PINNED);
  await app.view("Resilience");
  await app.answered();
  const rows = page.getByRole("table", { name: "Heat map" }).getByRole("rowheader");
  await expect(rows).toHaveCount(6);
  await expect(rows.first()).toContainText(/node1.*Lost/);
  await page.getByRole("button", { name: /node1 fails.*: pinned/ }).click();
  await expect(app.entries).toHaveText(["Fail node node1"]);
  await expect(app.region("Stopped resources")).toContainText("pinned");
  await expect(app.region("Why")).toContainText("not-2");

  await app.view("Resilience");
  await page.getByRole("radio", { name: "Pairs of nodes" }).check();
  await expect(rows).toHaveCount(6);
  await page.getByRole("radio", { name: "Failed stops" }).check();
  await rows.filter({ hasText: "free" }).getByRole("button").click();
  await expect(app.entries).toHaveText([/Fail resource free/, /Break operation free:stop/]);
});

test("a sweep can start from where the scenario ends", async ({ app, page }) => {
  await app.open(PINNED);
  await app.failNode("node3");
  await app.view("Resilience");
  const rows = page.getByRole("rowheader").filter({ hasText: "fails" });
  await expect(rows).toHaveText([/Lost/, /Lost/]);
  await rows.filter({ hasText: "node2" }).getByRole("button").click();
  await expect(app.entries).toHaveText(["Fail node node3", "Fail node node2"]);
});

test("a sweep shows its progress, and keeps its rows if it is cut short", async ({ app, page }) => {
  await app.open(PINNED);
  // Lets the server's first two lines through, and then holds the connection open.
  await page.evaluate(() => {
    const realFetch = fetch;
    window.fetch = async (...request) => {
      const lines = (await (await realFetch(...request)).text()).split("\n");
      const start = (stream: ReadableStreamDefaultController) => {
        stream.enqueue(new TextEncoder().encode(`${lines.slice(0, 2).join("\n")}\n`));
        addEventListener("hang-up", () => stream.error(new TypeError("network error")));
      };
      return new Response(new ReadableStream({ start }));
    };
  });
  await app.view("Resilience");
  await expect(app.verdict).toContainText(/Tried [1-6] of 6 failures/);
  await expect(page.getByRole("rowheader").first()).toBeVisible();
  await page.dispatchEvent("body", "hang-up");
  await expect(page.getByRole("alert")).toContainText(/broke off.*of 6 failures/);
  await expect(page.getByRole("rowheader").first()).toBeVisible();
});

test("a second CIB gives the diff, whose causes lead to the proposal's XML", async ({ app }) => {
  await app.open(POSTGRES);
  await app.view("Review");
  await app.open(POSTGRES.replace("192.0.2.10", "192.0.2.99"), "proposed.xml");
  await expect(app.verdict).toContainText("vip");
  await expect(app.effect("vip")).toContainText("Restarted");
  await app.effect("vip").getByRole("button", { name: "vip-params-ip" }).click();
  await expect(app.markedLine).toContainText("192.0.2.99");
});

test("what maintenance hides is shown with its occasion", async ({ app }) => {
  await app.open(shop());
  await app.view("Review");
  const ban = '<rsc_location id="away" rsc="shop" node="node1" score="-INFINITY"/>';
  await app.open(shop({ groupMeta: ["maintenance", "true"], constraints: ban }), "proposed.xml");
  await expect(app.verdict).toContainText("once maintenance ends");
  const later = app.region("What the proposal causes, once maintenance ends");
  await expect(later).toContainText(/web.*Moved.*away/);
});

test("validation findings are listed with their fix and lead to their line", async ({ app }) => {
  await app.open(POSTGRES.replace('name="resource-stickiness"', 'name="resource-stickyness"'));
  await app.view("Review");
  const finding = app
    .region("Findings in the current CIB")
    .getByRole("row")
    .filter({ hasText: "stickyness" });
  await expect(finding).toContainText(/Risk.*resource-stickiness/);
  await finding.getByRole("button").click();
  await expect(app.markedLine).toContainText("resource-stickyness");
});

test("the XML hides passwords until they are asked for", async ({ app, page }) => {
  await app.open(POSTGRES);
  await app.view("XML");
  await page.getByRole("searchbox").fill('name="password"');
  await expect(app.markedLine).toContainText('value="****"');
  await page.getByLabel("Show passwords").check();
  await expect(app.markedLine).toContainText('value="example-only"');
});

test("a warning about the proposal leads to the proposal", async ({ app }) => {
  const stray = '<rsc_location id="stray" rsc="shop" node="node3" score="-inf"/>';
  await app.open(shop());
  await app.view("Review");
  await app.open(shop({ constraints: `\n${stray}` }), "proposed.xml");
  await app.region("Warnings").getByRole("button", { name: "stray" }).click();
  await expect(app.markedLine).toContainText(stray);
});

test("a proposal without a status is judged over the cluster's", async ({ app, page }) => {
  await app.open(POSTGRES);
  await app.view("Review");
  await app.open(/<configuration[^]*<\/configuration>/.exec(POSTGRES)?.[0] ?? "", "proposed.xml");
  await expect(app.verdict).toHaveClass(/good/);
  await expect(app.region("Findings in the current CIB")).toContainText("No errors and no risks");
  await expect(page.getByRole("main")).not.toContainText(/Risk|Warnings/);
});

test("pasted commands and an upgrade are reviewed too", async ({ app, page }) => {
  const files = { "cib.xml": shop() };
  await app.open(shop());
  await app.view("Review");
  await app.button("Paste commands").click();
  await page.getByRole("textbox").fill("crm status\ncrm resource ban shop node1");
  await app.button("Open").click();
  await expect(app.effect("web")).toContainText(/Moved.*line 2/);
  await expectCommandsToAgree(app, files);
  await exportedCheck(app, files);

  await app.button("Close the proposal").click();
  await page.getByLabel("Upgrade Pacemaker to").selectOption("3.0.1");
  await expect(app.verdict).toContainText("3.0.1");
  await expectCommandsToAgree(app, files);
});
