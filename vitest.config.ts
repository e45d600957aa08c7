import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    env: { PORTICO_LOG_LEVEL: process.env.PORTICO_LOG_LEVEL ?? "error" },
    // One more than there are cores, since tests often wait. Many more would use up the cluster's connections.
    maxWorkers: Math.min(availableParallelism() + 1, 6),
    // Limits only catch what hangs. They are far above what a busy machine needs.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    teardownTimeout: 60_000,
    expect: { poll: { timeout: 30_000, interval: 25 } },
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["{app,bench,components,db,inngest,scripts,server}/**/*.test.{ts,tsx}"],
        },
      },
      {
        extends: true,
        test: {
          name: "server",
          include: ["tests/server/**/*.test.ts"],
          globalSetup: "tests/support/cluster-setup.ts",
          // It imports `next/server` in a way that only a bundler resolves.
          server: { deps: { inline: ["next-auth"] } },
        },
      },
      {
        extends: true,
        test: {
          name: "process",
          include: ["tests/process/**/*.test.ts"],
          globalSetup: ["tests/support/build-setup.ts", "tests/support/cluster-setup.ts"],
          testTimeout: 120_000,
        },
      },
    ],
  },
});
