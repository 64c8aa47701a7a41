import { LARGE } from "./cibs";
import { example, expect, test } from "./dashboard";

const POSTGRES = example("postgres.xml");

test("groups, clones and bundles are named as such", async ({ app }) => {
  await app.open(example("drbd-nfs.xml"));
  await expect(app.row("node1", "nfs")).toContainText("group");
  await expect(app.row("node1", "drbd")).toContainText(/clone.*Promoted/);
  await expect(app.row("node2", "drbd")).toContainText("unpromoted");
  await app.button("Close the CIB").click();
  await app.open(example("bundles.xml"));
  await expect(app.row("node1", "redis-bundle").locator(".kind")).toHaveText("bundle");
  await expect(app.row("node1", "redis")).toHaveText("redisPromoted");
});

test("failing a node shows what moves and what is promoted, and undo takes it back", async ({
  app,
  page,
}) => {
  await app.open(POSTGRES);
  const quiet = await app.verdict.innerText();
  await app.failNode("node1");
  await expect(app.verdict).toContainText("node2");
  await expect(app.node("node1")).toContainText("Fenced");
  await expect(app.row("node1", "vip")).toContainText("to node2");
  await expect(app.row("node2", "vip")).toContainText("from node1");
  await expect(app.row("node2", "db")).toContainText("promoted");
  await expect(app.effect("vip")).toContainText(/Moved.*node1.*node2/);
  await expect(app.region("Rounds")).toContainText(/fence\s*node1/i);
  await expect(app.region("Assumptions").getByRole("listitem").first()).toBeVisible();

  await page.getByRole("radio", { name: "Before" }).check();
  await expect(app.node("node1")).toContainText("Online");
  await expect(app.row("node2", "vip")).toHaveCount(0);
  await page.getByRole("radio", { name: "After" }).check();
  await expect(app.row("node1", "vip")).toHaveCount(0);

  await app.button("Undo").click();
  await expect(app.verdict).toHaveText(quiet);
  await app.button("Redo").click();
  await expect(app.entries).toHaveText(["Fail node node1"]);
});

test("a stopped resource is in plain view, and its causes lead to the XML", async ({ app }) => {
  await app.open(POSTGRES);
  await app.row("node1", "db").click();
  await app.button("Disable").click();
  await app.region("Stopped resources").getByRole("button", { name: "vip" }).click();
  await expect(app.region("Why")).toContainText(/vip.*stop/);
  await expect(app.region("Scores by node")).toContainText("−INFINITY");
  await app.region("Why").getByRole("button", { name: "vip-with-db" }).first().click();
  await expect(app.markedLine).toContainText('<rsc_colocation id="vip-with-db"');
});

test("the score table shows each node's steps, and a node can be asked about", async ({
  app,
  page,
}) => {
  await app.open(POSTGRES);
  await app.row("node1", "vip").click();
  await expect(app.region("Scores by node").getByRole("rowgroup").first()).toContainText(
    /node1 Chosen.*stick.*\+100/i,
  );
  await page.getByLabel("Question").selectOption("Why not on node3?");
  await expect(app.region("Why").locator(".headline")).toContainText("node3");
});

test("an edit asks for what it needs, and a mistake in it can be undone", async ({ app, page }) => {
  await app.open(POSTGRES);
  await app.row("node1", "db").click();
  await app.button("Move…").click();
  await page.getByRole("dialog").getByLabel("Node").fill("nodde3");
  await app.button("Add").click();
  await expect(page.getByRole("alert").first()).toContainText("nodde3");
  await app.button("Undo the change").click();

  await app.button("Add an event or edit").click();
  await page.getByRole("combobox", { name: "Event or edit" }).selectOption("Move");
  await page.getByRole("dialog").getByRole("combobox", { name: "Resource" }).fill("db");
  await page.getByRole("dialog").getByRole("combobox", { name: "Node" }).fill("node3");
  await page.keyboard.press("Enter");
  await expect(app.row("node3", "vip")).toContainText("from node1");
  await expect(app.row("node1", "db")).toContainText("demoted");
});

test("an edit that changes nothing draws a warning", async ({ app }) => {
  await app.open(POSTGRES);
  await app.row("node1", "vip").click();
  await app.button("Clear moves").click();
  await expect(app.region("Warnings")).toContainText("vip");
});

test("entries follow one another unless they are joined", async ({ app }) => {
  await app.open(POSTGRES);
  await app.failNode("node1");
  await app.failNode("node2");
  await expect(app.node("node1")).toContainText("Fenced");
  await app.button("then").click();
  // The lone survivor has no quorum, and so fences nobody.
  await expect(app.node("node1")).toContainText("Unclean");
  await expect(app.region("Nodes")).toContainText("No quorum");
});

test("a late response never overwrites a newer one", async ({ app, page }) => {
  // Even if the page could not abort the first request.
  await page.addInitScript(() => {
    const fetchWithSignal = fetch;
    window.fetch = (url, options) => fetchWithSignal(url, { ...options, signal: null });
  });
  await page.reload();
  await app.open(POSTGRES);
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/v1/plan", (route) => held.then(() => route.continue()), { times: 1 });
  await app.onNode("node1", "Fail node");
  await app.button("Undo").click();
  await app.onNode("node3", "Standby");
  await expect(app.node("node3")).toContainText("Standby");

  const late = page.waitForResponse("**/v1/plan");
  release();
  await (await late).finished();
  await page.getByRole("radio", { name: "After" }).check();
  await expect(app.node("node3")).toContainText("Standby");
  await expect(app.node("node1")).toContainText("Online");
});

test("the keyboard alone fails a node and takes it back", async ({ app, page }) => {
  await app.open(POSTGRES);
  const { keyboard } = page;
  await keyboard.press("/");
  await keyboard.type("node1");
  await keyboard.press("Tab");
  await keyboard.press("Tab");
  await keyboard.press("Enter");
  await expect(app.details).toBeFocused();
  for (let stops = 0; stops < 3; stops++) await keyboard.press("Tab");
  await keyboard.press("Enter");
  await expect(app.node("node1")).toContainText("Fenced");
  await keyboard.press("Escape");
  await expect(app.node("node1").getByRole("button").first()).toBeFocused();
  await keyboard.press("Control+z");
  await expect(app.node("node1")).toContainText("Online");
});

test("32 nodes and 1,000 resources can be searched, folded and narrowed to what changes", async ({
  app,
  page,
}) => {
  await app.open(LARGE);
  const cards = app.region("Nodes").getByRole("region");
  await expect(cards).toHaveCount(32);
  await app.button("Fold all").click();
  await expect(cards.getByRole("listitem")).toHaveCount(0);
  await page.getByRole("searchbox").fill("app217-db");
  await expect(cards).toHaveCount(1);
  await expect(cards.getByRole("listitem")).toHaveText([/app217.*group/, "app217-db"]);
  await page.getByRole("searchbox").fill("");

  await app.failNode("node32");
  await page.getByLabel("Only what changes").check();
  await app.button("Unfold all").click();
  await expect(app.node("node32").getByRole("listitem").nth(1)).toContainText("to node");
  await expect(cards.locator(".member:not(.changed)")).toHaveCount(0);
});
