import { availableParallelism } from "node:os";
import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./tests/support/chromium";

export default defineConfig({
  testDir: "tests/browser",
  globalSetup: "./tests/support/build-setup.ts",
  // Each worker has a server, a database and a browser of its own.
  workers: Math.min(availableParallelism(), 4),
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // Limits only catch what hangs. They are far above what a busy machine needs.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    launchOptions: chromiumOptions(),
    viewport: { width: 1440, height: 900 },
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
  },
});
