// The page beside the command line, over clusters of every kind.

import { GUESTS, PAIR, PENDING, shop } from "./cibs";
import { type Dashboard, example, expect, test } from "./dashboard";
import { expectCommandsToAgree, exportedCheck, shell } from "./shell";

interface Story {
  cib: string;
  act: (app: Dashboard) => Promise<unknown>;
  /** The same scenario, written by hand. */
  flags: string;
}

const STORIES: Record<string, Story> = {
  "a guest's host fails": {
    cib: GUESTS,
    act: (app) => app.failNode("node1"),
    flags: "--node-fail node1",
  },
  "a resource moves between two guests of one host": {
    cib: GUESTS,
    act: (app) => app.add("Move", { Resource: "app", Node: "guest2" }),
    flags: "--move app@guest2",
  },
  "a remote node fails": {
    cib: GUESTS,
    act: (app) => app.failNode("far"),
    flags: "--node-fail far",
  },
  "a host of bundles fails": {
    cib: example("bundles.xml"),
    act: (app) => app.failNode("node1"),
    flags: "--node-fail node1",
  },
  "actions are pending": { cib: PENDING, act: async () => {}, flags: "" },
  "a node fails while actions are pending": {
    cib: PENDING,
    act: (app) => app.failNode("node2"),
    flags: "--node-fail node2",
  },
  "a primary fails and is repaired": {
    cib: example("sap-hana.xml"),
    act: async (app) => {
      await app.onResource("hana1", "hana", "Fail resource on hana1");
      await app.add("Repair", { Resource: "hana", Node: "hana1" });
    },
    flags: "--resource-fail hana@hana1 --then --repair hana@hana1",
  },
  "a partition heals": {
    cib: shop(),
    act: async (app) => {
      await app.split("node1");
      await app.button("Heal").click();
    },
    flags: "--partition node1 --then --heal",
  },
  "two nodes race": { cib: PAIR, act: (app) => app.split("node1"), flags: "--partition node1" },
  "pcs commands are applied": {
    cib: shop(),
    act: (app) => app.add("Apply pcs commands", { Commands: "pcs resource ban shop node1" }),
    flags: "--ban shop@node1",
  },
};

interface Effect {
  resource: string;
  kind: string;
  before: { place: string }[];
  after: { place: string }[];
}

/** "node1 vip" for each resource in the card of each node. */
function placesShown(app: Dashboard) {
  return app
    .region("Nodes")
    .evaluate((nodes) =>
      [...nodes.querySelectorAll(".node")]
        .flatMap((card) =>
          [...card.querySelectorAll(".rows .row:not(.heading) > .name")].map(
            (name) => `${card.querySelector("header .name")?.textContent} ${name.textContent}`,
          ),
        )
        .sort(),
    );
}

for (const [name, { cib, act, flags }] of Object.entries(STORIES)) {
  test(`the page, its commands and its check agree with plan when ${name}`, async ({
    app,
    page,
  }) => {
    const files = { "cib.xml": cib };
    const plan = JSON.parse(shell(`forebeat plan cib.xml --format json ${flags}`, files).stdout);
    const effects: Effect[] = plan.effects;
    await app.open(cib);
    await act(app);
    await expect(app.verdict).toContainText(plan.summary);

    const touched = effects.filter(({ kind }) => kind !== "EFFECT_KIND_UNTOUCHED");
    const table = app.region("What changes");
    for (const more of await table.getByRole("button", { name: /^Show/ }).all()) await more.click();
    await expect(table.getByRole("rowheader")).toHaveCount(touched.length);
    for (const { resource, kind } of touched) {
      const word = new RegExp(kind.replace("EFFECT_KIND_", ""), "i");
      await expect(app.effect(resource)).toContainText(word);
    }
    for (const moment of ["before", "after"] as const) {
      await page.getByRole("radio", { name: moment }).check();
      const places = effects.flatMap((one) =>
        one[moment].map(({ place }) => `${place} ${one.resource}`),
      );
      await expect.poll(() => placesShown(app)).toEqual([...new Set(places)].sort());
    }

    await expectCommandsToAgree(app, files);
    await exportedCheck(app, files);
  });
}
