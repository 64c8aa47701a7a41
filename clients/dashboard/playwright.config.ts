import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

export default defineConfig({
  workers: 1,
  forbidOnly: true,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  projects: [
    { name: "unit", testDir: "tests/unit" },
    {
      name: "flows",
      testDir: "tests/flows",
      use: {
        viewport: { width: 1440, height: 900 },
        actionTimeout: 20_000,
        screenshot: "only-on-failure",
        launchOptions: {
          executablePath:
            process.env.CHROMIUM ??
            execSync("command -v chromium || echo chromium").toString().trim(),
          args: ["--disable-gpu", "--disable-quic"],
        },
      },
    },
  ],
});
