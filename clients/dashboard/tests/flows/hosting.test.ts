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

test("it works behind a path prefix", async ({ app, page, server }) => {
  const prefix = "/tools/forebeat/";
  const strays: string[] = [];
  const proxy = createServer((incoming, outgoing) => {
    const { url = "", method, headers } = incoming;
    if (!url.startsWith(prefix)) return void outgoing.writeHead(404).end(String(strays.push(url)));
    const upstream = request(
      server.url + url.slice(prefix.length),
      { method, headers },
      (response) => response.pipe(outgoing.writeHead(response.statusCode ?? 502, response.headers)),
    );
    incoming.pipe(upstream.on("error", () => outgoing.destroy()));
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  try {
    await page.goto(`http://127.0.0.1:${(proxy.address() as AddressInfo).port}${prefix}`);
    await page.getByRole("button", { name: "postgres.xml" }).click();
    await app.failNode("node1");
    await app.view("Graph");
    await expect(page.getByRole("application")).toContainText("fence node1");
    await app.button("Export").click();
    await expect(page.getByRole("group", { name: "curl command" })).toContainText(
      `${prefix}v1/plan`,
    );
    expect(strays).toEqual([]);
  } finally {
    proxy.close().closeAllConnections();
  }
});

test("it asks for a token if the server wants one, and says when the server is gone", async ({
  app,
  page,
}, info) => {
  mkdirSync(info.outputPath(), { recursive: true });
  writeFileSync(info.outputPath("tokens"), "a-token-made-up-for-this-test\n");
  const server = await startServer("--token-file", info.outputPath("tokens"));
  const enter = async (token: string) => {
    await page.getByRole("textbox", { name: "Token" }).fill(token);
    await app.button("Continue").click();
  };
  try {
    await page.goto(server.url);
    await app.choose(POSTGRES);
    await enter("another-token");
    await expect(page.getByRole("dialog")).toContainText("refused");
    await enter("a-token-made-up-for-this-test");
    await app.answered();
    await expect(page.getByRole("dialog")).toHaveCount(0);
  } finally {
    await server.stop();
  }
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
