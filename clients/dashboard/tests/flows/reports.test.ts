import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import type { TestInfo } from "@playwright/test";
import { PINNED } from "./cibs";
import { example, expect, test } from "./dashboard";
import { shell } from "./shell";

/** Saves what a DC would have when the primary's node is lost, and returns the folder. */
function savedInputs(info: TestInfo): string {
  const [rounds, folder] = [info.outputPath("rounds"), info.outputPath("report")];
  const end = info.outputPath("end.xml");
  const plan = "forebeat plan cib.xml --node-fail node1 --save-rounds rounds --save-cib end.xml";
  shell(plan, { "cib.xml": example("postgres.xml") });
  mkdirSync(folder);
  [
    example("postgres.xml"),
    readFileSync(`${rounds}/round-1.xml`, "utf8"),
    readFileSync(end, "utf8"),
  ]
    .map((cib, i) =>
      cib
        .replace(/ execution-date="\d+"/, "")
        .replace(/dc-uuid="\w+"/, `dc-uuid="2" execution-date="${1_900_000_000 + 100 * i}"`),
    )
    .forEach((cib, i) => writeFileSync(`${folder}/pe-input-${i}.raw`, cib));
  return folder;
}

test("a report opens as a timeline, and a moment of it as a cluster", async ({
  app,
  page,
}, info) => {
  const archive = execFileSync("tar", ["-cz", "-C", savedInputs(info), "."]);
  await app.drop({ "report.tar.gz": archive });
  await expect(app.verdict).toContainText("1 incident in 3 inputs. Fenced: node1.");
  await expect(page.getByRole("button", { name: /^vip from .*: down/ })).toBeVisible();
  await app.button("Incident 1").click();
  await expect(app.region("Incidents")).toContainText("node1 was lost");
  await expect(app.region("Incidents")).toContainText(/promote db on node2 Done/);

  await app.region("Incidents").getByRole("button", { name: "Open this moment" }).first().click();
  await expect(app.verdict).toContainText("node1 is fenced");
  await expect(app.details).toBeVisible();
  await page.goBack();
  await expect(app.region("Timeline")).toBeVisible();
});

test("a folder of inputs opens as a timeline, with a post-mortem", async ({ app, page }, info) => {
  await page.locator("input[webkitdirectory]").setInputFiles(savedInputs(info));
  await expect(app.verdict).toContainText("1 incident in 3 inputs");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    app.button("Post-mortem").click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toContain("## Incident 1");
  await page.getByRole("button", { name: /^vip from .*: down/ }).click();
  await expect(app.details).toContainText("vip");
});

test("several CIBs open as an audit, worst first", async ({ app, page }) => {
  await app.drop({ "a.xml": example("postgres.xml"), "b.xml": PINNED, "c.xml": "<cib" });
  await expect(app.verdict).toContainText("Of 3 clusters");
  await expect(page.getByRole("rowheader").first()).toHaveText("c.xml");
  await expect(app.region("Need attention")).toContainText("pinned");
  await app.region("Clusters").getByRole("button", { name: "b.xml" }).click();
  await expect(app.node("node1")).toContainText("pinned");
});
