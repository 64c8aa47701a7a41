import { mkdirSync, writeFileSync } from "node:fs";
import { example, expect, test } from "./dashboard";
import { startHaproxy } from "./haproxy";
import { startServer } from "./server";
import { shell } from "./shell";

const POSTGRES = example("postgres.xml");

test("the page comes with a strict policy, and stores nothing", async ({ app, page, context }) => {
  const policy = (await page.reload())?.headers()["content-security-policy"];
  expect(policy).toContain("default-src 'none'");
  expect(policy).not.toMatch(/unsafe|\*|https?:/);
  await app.open(POSTGRES);
  await app.failNode("node1");
  expect(await context.storageState({ indexedDB: true })).toEqual({ cookies: [], origins: [] });
  expect(
    await page.evaluate(() => [sessionStorage.length, location.search, location.hash]),
  ).toEqual([0, "", ""]);
});

const PREFIX = "/tools/forebeat/";

const behindProxy = test.extend({
  ignoreHTTPSErrors: true,
  // eslint-disable-next-line no-empty-pattern
  site: async ({}, use) => {
    const server = await startServer();
    const proxy = await startHaproxy(server, PREFIX);
    await use(proxy);
    await Promise.all([proxy.stop(), server.stop()]);
  },
});

behindProxy("it works over TLS behind HAProxy, under a path prefix", async ({ app, page }) => {
  const strays: string[] = [];
  page.on("response", (response) => response.status() >= 400 && strays.push(response.url()));
  await page.reload();
  await page.getByRole("button", { name: "postgres.xml" }).click();
  await app.failNode("node1");
  const verdict = await app.verdict.innerText();
  await app.view("Graph");
  await expect(page.getByRole("application")).toContainText("fence node1");
  await app.button("Export").click();
  const curl = await app.command("curl").innerText();
  expect(curl).toMatch(`https://127.0.0.1:${new URL(page.url()).port}${PREFIX}v1/plan`);
  expect(shell(`CURL_CA_BUNDLE=site.pem ${curl}`, { "postgres.xml": POSTGRES }).output).toContain(
    verdict,
  );
  await app.button("Close").click();
  await app.view("Resilience");
  await expect(page.getByRole("rowheader")).toHaveCount(4);
  expect(strays).toEqual([]);
});

const TOKEN = "a-token-made-up-for-this-test";

const withToken = test.extend({
  // eslint-disable-next-line no-empty-pattern
  site: async ({}, use, info) => {
    mkdirSync(info.outputPath(), { recursive: true });
    writeFileSync(info.outputPath("tokens"), `${TOKEN}\n`);
    const server = await startServer("--token-file", info.outputPath("tokens"));
    await use(server);
    await server.stop();
  },
});

withToken("it asks for a token, and says when the server is gone", async ({ app, page, site }) => {
  const enter = async (token: string) => {
    await page.getByRole("textbox", { name: "Token" }).fill(token);
    await app.button("Continue").click();
  };
  await app.choose(POSTGRES);
  for (let attempt = 0; attempt < 2; attempt++) {
    const refusal = page.waitForResponse((response) => response.status() === 401);
    await enter("another-token");
    await refusal;
    await expect(app.dialog).toContainText("refused");
  }
  await enter(TOKEN);
  await app.answered();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await site.stop();
  await app.onNode("node1", "Fail node");
  await expect(page.getByRole("alert")).toContainText("cannot be reached");
});

test("the theme follows the system until it is switched", async ({ app, page }) => {
  const lightness = () =>
    page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  expect(await lightness()).toBeGreaterThan(200);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.reload();
  expect(await lightness()).toBeLessThan(50);
  await app.button("Light theme").click();
  expect(await lightness()).toBeGreaterThan(200);
});
