import { PINNED, shop } from "./cibs";
import { expect, test } from "./dashboard";

test("a fix for what is down copies as commands, and applies with one click", async ({
  app,
  page,
}) => {
  await app.open(shop({ groupMeta: ["target-role", "Stopped"] }));
  await app.region("Stopped resources").getByRole("button", { name: "web" }).click();
  await app.details.getByRole("button", { name: "Find a fix" }).click();
  await expect(app.command("pcs").first()).toContainText("pcs resource enable shop");
  await page.getByRole("radio", { name: "crm" }).check();
  await expect(app.command("crm").first()).toContainText(/^crm.* shop/);
  await app.button("Apply to the scenario").first().click();
  await expect(app.entries).toHaveText(["Enable shop"]);
  await expect(app.row("node1", "web")).toContainText("starts");
  await expect(app.button("Find a fix")).toHaveCount(0);
});

test("a red cell offers a fix", async ({ app, page }) => {
  await app.open(PINNED);
  await app.view("Resilience");
  await app.answered();
  await page.getByRole("button", { name: /node1 fails.*: pinned/ }).hover();
  await page.getByRole("button", { name: "Find a fix for pinned" }).click();
  await app.button("Apply to the scenario").first().click();
  await expect(app.entries).toHaveText(["Fail node node1", /Remove not-[23]/]);
  await expect(app.effect("pinned")).toContainText("Moved");
});

test("where there is no fix, the dialog gives the cause", async ({ app }) => {
  await app.open(shop());
  await app.add("Break operation", { Resource: "web", Operation: "start" });
  await app.add("Fail resource", { Resource: "web" });
  await app.region("Stopped resources").getByRole("button", { name: "Find a fix" }).click();
  await expect(app.region("Not mended")).toContainText("web");
});
