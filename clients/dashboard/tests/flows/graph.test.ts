import { LARGE } from "./cibs";
import { example, expect, test } from "./dashboard";

test("the graph folds, filters, searches, pans and zooms, and marks the critical path", async ({
  app,
  page,
}) => {
  await app.open(example("postgres.xml"));
  await app.failNode("node1");
  await app.view("Graph");
  const graph = page.getByRole("application");
  const actions = graph.locator(".action");
  await expect(actions.filter({ hasText: "promote db" })).toContainText("◆");
  await expect(actions.filter({ hasText: "pseudo" })).toHaveCount(0);
  await page.getByLabel("Pseudo-actions").check();
  await expect(actions.filter({ hasText: "pseudo" }).first()).toBeVisible();
  await page.getByLabel("Pseudo-actions").uncheck();

  await page.getByLabel("Filter by resource").selectOption("vip");
  await expect(actions.filter({ hasText: "notify" })).toHaveCount(0);
  await expect(actions.filter({ hasText: "promote db" })).toHaveCount(1);
  await page.getByRole("searchbox").fill("start vip");
  await page.keyboard.press("Enter");
  await expect(app.region("Action")).toContainText("vip_start_0");
  await app.region("Action").getByRole("button", { name: "monitor vip" }).click();
  await expect(app.region("Action")).toContainText("vip_monitor_10000");

  const box = async () =>
    (await actions.filter({ hasText: "monitor vip" }).boundingBox()) ?? {
      x: NaN,
      y: NaN,
      width: NaN,
    };
  const start = await box();
  await page.mouse.move(start.x, start.y - 100);
  await page.mouse.down();
  await page.mouse.move(start.x + 60, start.y - 100, { steps: 3 });
  await page.mouse.up();
  await expect.poll(async () => (await box()).x).toBeCloseTo(start.x + 60, 0);
  await graph.press("ArrowRight");
  await expect.poll(async () => (await box()).x).toBeLessThan(start.x);
  await page.mouse.wheel(0, -100);
  await expect.poll(async () => (await box()).width).toBeGreaterThan(start.width);
});

test("probes are folded until they are asked for", async ({ app, page }) => {
  await app.open(example("postgres.xml"));
  await app.failNode("node3");
  await app.details.getByRole("button", { name: "Bring up" }).click();
  await app.answered();
  await app.region("Rounds").getByRole("button", { name: "Graph of" }).nth(1).click();
  const probes = page.locator(".action").filter({ hasText: "probe vip" });
  await expect(page.locator(".action").first()).toBeVisible();
  await expect(probes).toHaveCount(0);
  await page.getByLabel("Probes").check();
  await expect(probes).toContainText("on node3");
});

test("the page answers while a large graph is laid out", async ({ app, page }) => {
  // The layout cannot end before its script arrives, so this holds however fast the machine is.
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/layout-worker.js", (route) => held.then(() => route.continue()));
  await page.reload({ waitUntil: "domcontentloaded" });
  await app.open(LARGE);
  await app.add("Set quorum");
  await app.view("Graph");
  await expect(page.getByText("Laying out…")).toBeVisible();
  await page.getByRole("searchbox").fill("stop app217-db");
  release();
  await expect(page.getByText("1 found")).toBeVisible({ timeout: 90_000 });
  await app.button("Fit to view").click();
  await expect(page.locator(".outline")).toBeVisible();
  await page.getByRole("searchbox").press("Enter");
  await expect(page.locator(".action.selected")).toContainText("stop app217-db");
  expect(await page.locator(".action").count()).toBeLessThan(500);
});

test("a filter ends with the resource that it is about", async ({ app, page }) => {
  await app.open(example("postgres.xml"));
  await app.failNode("node1");
  await app.add("Add XML", {
    Constraint: '<primitive id="extra" class="ocf" provider="pacemaker" type="Dummy"/>',
  });
  await app.view("Graph");
  await page.getByLabel("Filter by resource").selectOption("extra");
  await expect(page.getByText("No action passes the filters")).toBeVisible();
  await app.button("Undo").click();
  await expect(page.getByRole("application")).toContainText("start vip");
});

test("the search finds every word of an action, and Escape closes its card", async ({
  app,
  page,
}) => {
  await app.open(example("postgres.xml"));
  await app.failNode("node1");
  await app.view("Graph");
  await page.getByRole("searchbox").fill("pre promote");
  await expect(page.getByText("2 found")).toBeVisible();
  for (const focus of [page.getByRole("searchbox"), page.getByRole("application")]) {
    await page.getByRole("searchbox").press("Enter");
    await expect(app.region("Action")).toBeVisible();
    await focus.press("Escape");
    await expect(app.region("Action")).toHaveCount(0);
  }
});
