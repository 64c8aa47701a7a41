import { readFileSync } from "node:fs";
import { type Page, test as base, expect } from "@playwright/test";
import { type Server, startServer } from "./server";

export function example(name: string): string {
  return readFileSync(`../../examples/${name}`, "utf8");
}

/** The page, in the words of its user. */
export class Dashboard {
  constructor(readonly page: Page) {}

  get verdict() {
    return this.page.getByRole("status", { name: "Verdict" });
  }

  get details() {
    return this.page.getByRole("complementary", { name: "Details" });
  }

  get dialog() {
    return this.page.getByRole("dialog");
  }

  get entries() {
    return this.region("Scenario").locator(".entry");
  }

  get markedLine() {
    return this.region("XML").locator("[aria-current=true]");
  }

  region(name: string) {
    return this.page.getByRole("region", { name, exact: true });
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  node(name: string) {
    return this.region(`Node ${name}`);
  }

  /** A resource's row in the card of a node. */
  row(node: string, resource: string) {
    return this.node(node)
      .getByRole("listitem")
      .filter({ has: this.page.getByText(resource, { exact: true }) });
  }

  effect(resource: string) {
    return this.page
      .getByRole("row")
      .filter({ has: this.page.getByRole("rowheader", { name: resource, exact: true }) });
  }

  async choose(content: string | Buffer, name = "cib.xml") {
    await this.page
      .locator("input[type=file]")
      .first()
      .setInputFiles({ name, mimeType: "", buffer: Buffer.from(content) });
  }

  /** Each file by its name. */
  async drop(files: Record<string, string | Buffer>) {
    const dataTransfer = await this.page.evaluateHandle(
      (all) => {
        const transfer = new DataTransfer();
        for (const [name, bytes] of all)
          transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]] as const),
    );
    await this.page.dispatchEvent("main", "drop", { dataTransfer });
  }

  async paste(text: string) {
    await this.page.evaluate((text) => {
      // Firefox ignores the data that a script gives a ClipboardEvent.
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", text);
      dispatchEvent(Object.assign(new Event("paste"), { clipboardData }));
    }, text);
  }

  async open(content: string | Buffer, name?: string) {
    await this.choose(content, name);
    await this.answered();
  }

  async answered() {
    await expect(this.verdict).toHaveAttribute("aria-busy", "false", { timeout: 90_000 });
  }

  async view(name: string) {
    await this.page.getByRole("navigation").getByRole("button", { name }).click();
  }

  async onNode(node: string, action: string) {
    await this.node(node).getByRole("button").first().click();
    await this.details.getByRole("button", { name: action, exact: true }).click();
  }

  async failNode(node: string) {
    await this.onNode(node, "Fail node");
    await this.answered();
  }

  async onResource(node: string, resource: string, action: string) {
    await this.row(node, resource).getByRole("button").click();
    await this.details.getByRole("button", { name: action, exact: true }).click();
  }

  /** Adds an entry through the dialog. Its fields go by their labels. */
  async add(verb: string, fields: Record<string, string> = {}) {
    await this.button("Add an event or edit").click();
    await this.dialog.getByRole("combobox", { name: "Event or edit" }).selectOption(verb);
    for (const [label, value] of Object.entries(fields)) {
      const field = this.dialog.locator("label", { hasText: new RegExp(`^${label}`) });
      if (await field.locator("select").count()) await field.locator("select").selectOption(value);
      else await field.locator("input, textarea").fill(value);
    }
    await this.button("Add").click();
    await this.answered();
  }

  async split(...nodes: string[]) {
    await this.button("Split").click();
    for (const node of nodes) await this.dialog.getByLabel(node).check();
    await this.button("Add").click();
    await this.answered();
  }

  /** The text of a command that is offered for copying. */
  command(name: string) {
    return this.page.getByRole("group", { name: `${name} command` }).locator("code");
  }

  async downloadFile(label: string) {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.dialog.getByRole("button", { name: label, exact: true }).click(),
    ]);
    return {
      name: download.suggestedFilename(),
      text: readFileSync(await download.path(), "utf8"),
    };
  }

  async download(label: string) {
    return (await this.downloadFile(label)).text;
  }
}

/** Every test also fails on a script error, a breach of the page's policy or a foreign request. */
export const test = base.extend<{ app: Dashboard; site: Server }, { server: Server }>({
  server: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const server = await startServer();
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],
  // Where the page comes from. A test may put something else here.
  site: ({ server }, use) => use(server),
  app: async ({ page, site }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error.stack)));
    page.on("console", (message) => {
      // The browser logs each refusal by the server, which some tests are after.
      if (message.type() === "error" && !message.text().startsWith("Failed to load resource"))
        faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!/^(blob:)?https?:\/\/127\.0\.0\.1:/.test(request.url())) faults.push(request.url());
    });
    page.on("dialog", (dialog) => dialog.accept());
    await page.goto(site.url);
    await use(new Dashboard(page));
    expect(faults).toEqual([]);
  },
});

export { expect };
