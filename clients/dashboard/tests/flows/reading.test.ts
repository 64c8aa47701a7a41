// Searches, and screens of every size.

import type { Locator } from "@playwright/test";
import { MACHINES, shop } from "./cibs";
import { example, expect, test } from "./dashboard";

test("a search finds agents and clones, and outlasts a visit to the XML", async ({ app, page }) => {
  const search = page.getByRole("searchbox");
  await app.open(shop());
  await app.failNode("node1");
  await search.fill("nginx");
  await expect(app.region("What changes").getByRole("rowheader")).toHaveText(["web"]);
  await app.view("Resilience");
  await search.fill("agents");
  await expect(page.getByRole("columnheader")).toHaveText([/Failure/, "agent"]);
  await app.view("XML");
  await app.view("Resilience");
  await expect(search).toHaveValue("agents");
  await app.view("Cluster");
  await expect(search).toHaveValue("nginx");
});

/** Whether nothing lies over any of its corners. */
function isUncovered(locator: Locator) {
  return locator.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return [left + 2, right - 2].every((x) =>
      [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint(x, y))),
    );
  });
}

for (const width of [1100, 800, 390]) {
  test(`at ${width} px the details leave the verdict in sight`, async ({ app, page }) => {
    await page.setViewportSize({ width, height: 800 });
    await app.open(example("postgres.xml"));
    await app.failNode("node1");
    expect(await isUncovered(app.verdict)).toBe(true);
    expect(await isUncovered(app.details)).toBe(true);
  });
}

test("at 1,280 px the table breaks no word", async ({ app, page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await app.open(example("bundles.xml"));
  await app.failNode("node1");
  const broken = await app.region("What changes").evaluate((table) => {
    const texts = document.createTreeWalker(table, NodeFilter.SHOW_TEXT);
    const words = [];
    while (texts.nextNode()) {
      for (const { 0: word, index } of texts.currentNode.textContent?.matchAll(/\w+/g) ?? []) {
        const range = new Range();
        range.setStart(texts.currentNode, index);
        range.setEnd(texts.currentNode, index + word.length);
        if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) words.push(word);
      }
    }
    return words;
  });
  expect(broken).toEqual([]);
});

test("on a phone the heat map's names are whole, beside its first cell", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await app.open(example("postgres.xml"));
  await app.view("Resilience");
  await page.getByRole("radio", { name: "Failed stops" }).check();
  await expect(page.getByRole("rowheader").first()).toContainText("stop");
  await app.answered();
  const cut = await page
    .locator(".heatmap tbody .name")
    .evaluateAll((names) => names.filter((name) => name.scrollWidth > name.clientWidth).length);
  expect(cut).toBe(0);
  expect(await isUncovered(page.locator(".cell").first())).toBe(true);
});

test("of 1,000 virtual machines, only the first are drawn", async ({ app, page }) => {
  await app.open(MACHINES);
  await expect(app.region("Nodes")).toContainText("1032");
  expect(await page.locator("body *").count()).toBeLessThan(6000);
  await page.getByRole("searchbox").fill("guest987");
  await expect(app.node("guest987")).toContainText("Online");
});
