// Each button in the details acts on what it seems to.

import { BANNED, GUESTS, shop } from "./cibs";
import { expect, test } from "./dashboard";

test("clearing a member's moves clears its group's", async ({ app }) => {
  await app.open(BANNED);
  await app.region("Nodes").getByRole("button", { name: "web" }).click();
  await app.button("Clear moves of shop").click();
  await expect(app.row("node1", "web")).toContainText("from node");
});

test("enabling a member enables the group that stops it", async ({ app }) => {
  await app.open(shop({ groupMeta: ["target-role", "Stopped"] }));
  await app.region("Stopped resources").getByRole("button", { name: "web" }).click();
  await app.button("Enable shop").click();
  await expect(app.row("node1", "web")).toContainText("starts");
});

for (const [target, name] of [
  ["shop", "shop"],
  ["node1", "node1"],
  ["cluster", "the cluster"],
]) {
  test(`a member's maintenance ends where it began, on ${name}`, async ({ app }) => {
    await app.open(shop());
    await app.add("Maintenance", { "Node, resource": target });
    await expect(app.row("node1", "web")).toContainText("Maintenance");
    await app.onResource("node1", "web", `End maintenance of ${name}`);
    await expect(app.row("node1", "web")).toHaveText("web");
  });
}

test("maintenance on a remote's connection is the resource's, not the node's", async ({ app }) => {
  await app.open(GUESTS);
  const connection = app.region("Nodes").getByTitle("far (ocf:pacemaker:remote)");
  await connection.click();
  await app.button("Maintenance").click();
  await expect(connection).toContainText("Maintenance");
  await expect(app.entries).toHaveText(["Set meta-attribute far:maintenance=true"]);
  await app.button("End maintenance").click();
  await expect(connection).toHaveText("far");
});

test("the instance that fails is the one that was clicked", async ({ app }) => {
  await app.open(shop());
  await app.onResource("node3", "agent", "Fail resource on node3");
  await expect(app.row("node3", "agent")).toContainText("restarts");
  await expect(app.row("node1", "agent")).not.toContainText("restarts");
});

test("a double click adds one entry, however soon the answer comes", async ({ app, page }) => {
  await app.open(shop());
  await app.node("node2").getByRole("button").first().click();
  await app.button("Standby").click();
  await expect(app.button("End standby")).toBeVisible();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await app.button("Break fencing").click();
  await expect(app.entries).toHaveText(["Standby node2", "Break fencing node2"]);
});

test("Remove suggests constraints, and every operation can be broken", async ({ app, page }) => {
  await app.open(shop());
  await app.add("Ban", { Resource: "shop", Node: "node2" });
  await app.button("Add an event or edit").click();
  await page.getByRole("combobox", { name: "Event or edit" }).selectOption("Remove");
  for (const id of ["shop-home", "cli-ban-shop-on-node2", "web"])
    await expect(app.dialog.locator(`datalist option[value="${id}"]`)).toHaveCount(1);
  await app.button("Cancel").click();
  for (const Operation of ["probe", "reload-agent"])
    await app.add("Break operation", { Resource: "web", Operation });
  await expect(app.entries.last()).toContainText("web:reload-agent");
});
