// Text in place of XML, and what a CIB does not say.

import { PAIR, shop } from "./cibs";
import { example, expect, test } from "./dashboard";
import { expectCommandsToAgree, exportedCheck } from "./shell";

const WITHOUT_TWO_NODE = `nodelist {\n${[1, 2].map((n) => `node {\nname: node${n}\nnodeid: ${n}\n}\n`).join("")}}
quorum {\nprovider: corosync_votequorum\n}\n`;

test("the release and the agents' models show, and the release can be changed", async ({
  app,
  page,
}) => {
  const files = { "cib.xml": example("sap-hana.xml") };
  await app.open(files["cib.xml"]);
  await expect(app.region("Answered as")).toContainText(/Pacemaker.*SAPHana\w*, modelled on.*hana/);
  await app.button("Change").click();
  await page.getByRole("combobox", { name: "Pacemaker release" }).selectOption("3.0.2");
  await app.button("Apply").click();
  await expect(app.region("Answered as")).toContainText("Pacemaker 3.0.2");
  await expectCommandsToAgree(app, files);
  expect(await exportedCheck(app, files)).toContain("pacemaker_version: 3.0.2");
});

test("corosync.conf and a model of one's own reach the answer and the exports", async ({ app }) => {
  const files = {
    "cib.xml": PAIR,
    "corosync.conf": WITHOUT_TWO_NODE,
    "dummy.yaml": 'version: 1\nagent: "ocf:*:Dummy"\nrelease: ours 1.0\n',
  };
  await app.open(PAIR);
  await app.failNode("node2");
  await app.drop({ "corosync.conf": files["corosync.conf"] });
  await expect(app.verdict).toContainText("Quorum is lost");
  await app.button("Change").click();
  const models = app.dialog.getByRole("group", { name: "models of agents" });
  await models
    .locator("input")
    .setInputFiles({ name: "dummy.yaml", mimeType: "", buffer: Buffer.from(files["dummy.yaml"]) });
  await expect(models).toContainText("dummy.yaml");
  await app.button("Apply").click();
  await expect(app.region("Answered as")).toContainText("Dummy, modelled on ours 1.0");
  await expectCommandsToAgree(app, files);
  await exportedCheck(app, files);
});

test("corosync.conf is kept for a newer CIB of the same nodes, and no other", async ({ app }) => {
  await app.open(PAIR);
  await app.drop({ "corosync.conf": WITHOUT_TWO_NODE });
  await expect(app.region("Answered as")).toContainText("Quorum as in corosync.conf");
  await app.drop({ "newer.xml": PAIR });
  await expect(app.page.getByRole("banner")).toContainText("newer.xml");
  await app.failNode("node2");
  await expect(app.verdict).toContainText("Quorum is lost");
  await app.drop({ "shop.xml": shop() });
  await expect(app.region("Answered as")).not.toContainText("corosync.conf");
});

test("crm text opens as a cluster, with its passwords masked", async ({ app, page }) => {
  await app.paste(`node 1: alpha
node 2: beta
primitive fence stonith:fence_ipmilan params password=s3cret pcmk_host_list="alpha beta"
primitive web ocf:heartbeat:nginx
location web-home web 100: beta`);
  await expect(app.row("beta", "web")).toBeVisible();
  await app.view("XML");
  await expect(app.region("XML")).toContainText("primitive fence");
  await expect(page.locator("body")).not.toContainText("s3cret");
});

test("pcs commands that name no nodes open once they are given", async ({ app, page }) => {
  await app.paste(
    "pcs property set stonith-enabled=false\npcs resource create web ocf:heartbeat:nginx",
  );
  await expect(page.getByRole("alert")).toContainText("names no nodes");
  await app.button("About the cluster").click();
  await app.dialog.getByLabel("Nodes").fill("alpha,beta");
  await app.button("Apply").click();
  await expect(app.row("alpha", "web")).toBeVisible();
});

test("commands pasted onto an open CIB are a change to it", async ({ app, page }) => {
  await app.open(shop());
  await app.paste("[root@node1 ~]# crm resource stop shop");
  await expect(page.getByRole("radio", { name: "crm" })).toBeChecked();
  await app.button("Add").click();
  await expect(app.effect("web")).toContainText("Stopped");
});
