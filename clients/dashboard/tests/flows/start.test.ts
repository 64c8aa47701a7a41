import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { example, expect, test } from "./dashboard";

const POSTGRES = example("postgres.xml");

test("each example opens with one click", async ({ app, page }) => {
  for (const name of readdirSync("../../examples").filter((file) => file.endsWith(".xml"))) {
    await page.getByRole("button", { name }).click();
    await app.answered();
    await expect(app.region("Nodes").getByText("Online").first()).toBeVisible();
    await app.button("Close the CIB").click();
  }
});

for (const [form, content] of Object.entries({
  gzip: execFileSync("gzip", { input: POSTGRES }),
  bzip2: execFileSync("bzip2", { input: POSTGRES }),
  xz: execFileSync("xz", { input: POSTGRES }),
  "UTF-16": Buffer.from(`\ufeff${POSTGRES}`, "utf16le"),
  "one line": POSTGRES.replaceAll("\n", ""),
})) {
  test(`a file in ${form} opens, and its ids lead to its text`, async ({ app }) => {
    await app.open(content);
    await app.row("node1", "vip").click();
    await app.details
      .getByTitle("Show in the XML")
      .getByText("vip", { exact: true })
      .first()
      .click();
    await expect(app.markedLine).toContainText('<primitive id="vip"');
  });
}

test("a CIB can be dropped", async ({ app }) => {
  await app.drop({ "dropped.xml": POSTGRES });
  await expect(app.row("node1", "vip")).toBeVisible();
});

test("a CIB can be pasted, into the dialog or onto the page", async ({ app, page }) => {
  await app.button("Paste text").click();
  await page.getByRole("textbox").fill(POSTGRES);
  await app.button("Open").click();
  await expect(app.row("node1", "vip")).toBeVisible();

  await app.paste("not meant for this page");
  await app.failNode("node3");
  await app.paste(example("drbd-nfs.xml"));
  await expect(app.row("node1", "drbd")).toBeVisible();
  await expect(app.entries).toHaveCount(0);
});

const BROKEN = POSTGRES.replace("</nodes>", "</knots>");
for (const [form, content] of Object.entries({
  plain: BROKEN,
  compressed: execFileSync("bzip2", { input: BROKEN }),
})) {
  test(`a problem in a ${form} file shows with its line`, async ({ app, page }) => {
    const line = BROKEN.split("\n").findIndex((text) => text.includes("knots")) + 1;
    await app.choose(content);
    await expect(page.getByRole("alert").locator("p")).toContainText(
      new RegExp(`line ${line}\\b`, "i"),
    );
    await expect(app.markedLine).toContainText("</knots>");
    await app.open(POSTGRES);
  });
}

test("an empty file is called empty", async ({ app, page }) => {
  await app.choose("");
  await expect(page.getByRole("alert")).toContainText("empty");
});
