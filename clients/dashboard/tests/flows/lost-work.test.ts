// Neither a slip nor a failure loses work, or goes unseen.

import { execFileSync } from "node:child_process";
import { example, expect, test } from "./dashboard";
import { startServer } from "./server";

const POSTGRES = example("postgres.xml");

test("a file that is refused leaves the CIB and its scenario in place", async ({ app, page }) => {
  await app.open(POSTGRES);
  await app.failNode("node1");
  await app.drop({ "notes.xml": "<cib>\n<oops></cib>" });
  await expect(page.getByRole("alert")).toContainText("notes.xml was not opened");
  await expect(app.entries).toHaveText(["Fail node node1"]);
  await app.button("Show the file").click();
  await expect(app.markedLine).toContainText("oops");
  await page.goBack();
  await expect(app.node("node1")).toContainText("Fenced");
});

test("Back and Forward walk through the views and the CIBs", async ({ app, page }) => {
  const shown = page.getByRole("navigation").locator("[aria-current=page]");
  await app.open(POSTGRES);
  await app.failNode("node1");
  await app.view("Graph");
  await app.drop({ "other.xml": example("drbd-nfs.xml") });
  await expect(app.row("node1", "drbd")).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("application")).toContainText("fence node1");
  await page.goBack();
  await expect(shown).toHaveText("Cluster");
  await expect(app.entries).toHaveText(["Fail node node1"]);
  await page.goBack();
  await expect(app.button("Paste text")).toBeVisible();
  await page.goForward();
  await expect(app.node("node1")).toContainText("Fenced");
});

test("the browser asks before a scenario is left behind", async ({ app, page }) => {
  const asks = () =>
    page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await app.open(POSTGRES);
  expect(await asks()).toBe(false);
  await app.failNode("node1");
  expect(await asks()).toBe(true);
});

test("an error in the scenario shows beside the XML", async ({ app, page }) => {
  await app.open(POSTGRES);
  await app.row("node1", "vip").click();
  await app.view("XML");
  await app.button("Move…").click();
  await app.dialog.getByLabel("Node").fill("nodde3");
  await app.button("Add").click();
  await expect(page.getByRole("alert")).toContainText("nodde3");
});

const ownServer = test.extend({
  // eslint-disable-next-line no-empty-pattern
  site: async ({}, use) => {
    const server = await startServer();
    await use(server);
    await server.stop();
  },
});

ownServer("a graph is laid out anew after the server has gone", async ({ app, page, site }) => {
  await app.open(POSTGRES);
  await app.failNode("node1");
  await app.view("Graph");
  await expect(page.getByRole("application")).toContainText("fence node1");
  await site.stop();
  await page.getByLabel("Pseudo-actions").check();
  await expect(page.getByRole("application")).toContainText("pseudo");
});

test("a worker that cannot be fetched is not blamed on the graph", async ({ app, page }) => {
  await page.route("**/layout-worker.js", (route) => route.abort());
  await page.reload();
  await app.open(POSTGRES);
  await app.failNode("node1");
  await app.view("Graph");
  await expect(page.getByRole("alert")).toContainText("cannot be reached");
  await page.unrouteAll();
  await app.button("Try again").click();
  await expect(page.getByRole("application")).toContainText("fence node1");
});

ownServer("a compressed file is never shown as it is", async ({ app, page, site }) => {
  await app.open(execFileSync("bzip2", { input: POSTGRES }));
  await app.view("XML");
  await expect(app.region("XML")).toContainText("<cib");
  await site.stop();
  await page.getByLabel("Show passwords").check();
  await expect(page.getByRole("alert")).toContainText("cannot be reached");
  await expect(page.getByRole("main")).not.toContainText("BZh");
});
