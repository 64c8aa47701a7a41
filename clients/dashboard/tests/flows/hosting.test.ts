import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { example, expect, test } from "./dashboard";
import { startServer } from "./server";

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
  site: async ({ server }, use) => {
    const strays: string[] = [];
    const proxy = createServer((incoming, outgoing) => {
      const { url = "", method, headers } = incoming;
      if (!url.startsWith(PREFIX)) {
        strays.push(url);
        outgoing.writeHead(404).end();
        return;
      }
      const upstream = request(
        server.url + url.slice(PREFIX.length),
        { method, headers },
        (response) =>
          response.pipe(outgoing.writeHead(response.statusCode ?? 502, response.headers)),
      );
      incoming.pipe(upstream.on("error", () => outgoing.destroy()));
    }).listen(0, "127.0.0.1");
    await once(proxy, "listening");
    const stop = async () => {
      proxy.close();
      proxy.closeAllConnections();
    };
    await use({ url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}${PREFIX}`, stop });
    await stop();
    expect(strays).toEqual([]);
  },
});

behindProxy("it works behind a path prefix", async ({ app, page }) => {
  await page.getByRole("button", { name: "postgres.xml" }).click();
  await app.failNode("node1");
  await app.view("Graph");
  await expect(page.getByRole("application")).toContainText("fence node1");
  await app.button("Export").click();
  await expect(page.getByRole("group", { name: "curl command" })).toContainText(`${PREFIX}v1/plan`);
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
  await enter("another-token");
  await expect(page.getByRole("dialog")).toContainText("refused");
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
