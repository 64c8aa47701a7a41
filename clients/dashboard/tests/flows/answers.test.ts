// Answers that are easy to tell wrongly.

import { BANNED, GUESTS, PAIR, PENDING, shop } from "./cibs";
import { example, expect, test } from "./dashboard";

const POSTGRES = example("postgres.xml");

test("a resource on a guest shows on the guest, not on its host", async ({ app }) => {
  await app.open(GUESTS);
  await app.add("Move", { Resource: "app", Node: "guest2" });
  await expect(app.effect("app")).toContainText(/Moved.*guest1.*guest2/);
  await expect(app.row("guest2", "app")).toContainText("from guest1");
  await expect(app.row("node1", "app")).toHaveCount(0);
});

test("rounds name their step, promote nothing that stops, and say what cannot be done", async ({
  app,
}) => {
  await app.open(POSTGRES);
  await app.failNode("node1");
  await app.failNode("node2");
  await expect(app.region("Rounds")).toContainText("after step 2");
  await app.button("then").click();
  await expect(app.region("Wanted, but cannot be done")).toContainText("vip");
  const stops = app.region("Rounds").getByRole("listitem").filter({ hasText: /^stop/ });
  await expect(stops.filter({ hasText: /db.*node3/ })).toHaveText(/on node3$/);
});

test("a group's ban is a ban in its member's scores", async ({ app }) => {
  await app.open(BANNED);
  await app.region("Nodes").getByRole("button", { name: "web" }).click();
  const step = app.region("Scores by node").getByRole("row", { name: "cli-ban-shop-on-node1" });
  await expect(step.first()).toContainText("−INFINITY");
  await expect(app.region("Scores by node")).not.toContainText("+0");
});

test("a red cell opens the loss, even of what was yet to start", async ({ app, page }) => {
  await app.open(PENDING);
  await app.view("Resilience");
  await page.getByRole("button", { name: /node1 fails.*: pinned/ }).click();
  await expect(app.verdict).toContainText("pinned is down");
  await expect(app.verdict).toHaveClass(/bad/);
  await expect(app.region("On the way")).toContainText("pinned is down from step 2");
});

test("both sides of a partition show, with each end of their race", async ({ app, page }) => {
  await app.open(shop());
  await app.split("node1");
  await expect(app.region("Side of node1")).toContainText(/No quorum.*1 of 3/);
  await expect(app.region("Side of node2, node3")).toContainText(/Fencesnode1.*web/);
  await app.drop({ "pair.xml": PAIR });
  await expect(app.entries).toHaveCount(0);
  await app.onNode("node2", "Cut off");
  await expect(app.region("Fence race").getByRole("listitem")).toContainText([/node1/, /node2/]);
  await app.button("Undo").click();
  await app.add("Set cluster option", { Name: "stonith-enabled", Value: "false" });
  await app.split("node2");
  await expect(app.region("Split brain")).toContainText("app");
  await expect(page.getByRole("status")).toHaveClass(/bad/);
});

test("the first sweep shows a split brain, and what the CIB drew", async ({ app }) => {
  await app.open(shop({ groupMeta: ["requires", "quorum"] }));
  await app.view("Resilience");
  await expect(app.verdict).toContainText("split brain");
  await expect(app.verdict).toHaveClass(/bad/);
  await expect(app.region("Warnings")).toContainText("no <status>");
});

test("a sweep follows the scenario, or says that it does not", async ({ app, page }) => {
  await app.open(shop());
  await app.add("Set cluster option", { Name: "stonith-enabled", Value: "false" });
  await app.view("Resilience");
  await expect(app.verdict).toContainText("Fencing is disabled");
  await page.getByTitle("Sweep the cluster as it is").click();
  await expect(app.verdict).toContainText("leaves out the scenario");
  await app.view("Cluster");
  await app.onNode("node2", "Standby");
  await app.view("Resilience");
  await expect(app.verdict).toContainText("Fencing is disabled");
});

test("a plan with a hazard is a warning", async ({ app }) => {
  await app.open(shop());
  await expect(app.verdict).toHaveClass(/info/);
  await app.add("Set cluster option", { Name: "transition-delay", Value: "1h" });
  await expect(app.verdict).toHaveClass(/warn/);
});
