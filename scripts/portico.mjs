#!/usr/bin/env node
// Runs before anything is installed, so it and what it imports use Node's own modules alone.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build, buildServer } from "./build.mjs";
import { install } from "./install.mjs";
import { isInstallFromGit, preparePackage } from "./pack.mjs";
import { fail, root, runTool } from "./project.mjs";
import { runTests } from "./test.mjs";

/**
 * In this same process, so that there is only one to signal.
 * @param {string} bundle
 */
async function enter(bundle) {
  Object.assign(process.env, { NODE_ENV: "production" });
  await import(pathToFileURL(join(root, "dist", bundle)).href);
}

/** @type {Record<string, (args: string[]) => Promise<void>>} */
const commands = {
  build,
  async start() {
    await build();
    await enter("main.js");
  },
  async admin() {
    await buildServer();
    await enter("admin.js");
  },
  /** Next reloads the pages in place. A change to the code in front of it restarts the process. */
  async dev() {
    Object.assign(process.env, { NODE_ENV: "development" });
    const watch = ["watch", "--clear-screen=false", "--exclude", ".next/**", "server/main.ts"];
    process.exitCode = await runTool("tsx", watch);
  },
  prepack: preparePackage,
  prepare: preparePackage,
  async test() {
    await build();
    process.exitCode = await runTests();
  },
  async bench(args) {
    await build();
    process.exitCode = await runTool("tsx", ["bench/main.ts", ...args]);
  },
};

const [name = ""] = process.argv.splice(2, 1);
const command = Object.hasOwn(commands, name) ? commands[name] : undefined;
if (!command) fail("Usage: portico start | portico admin COMMAND [OPTIONS]");

// npm runs `prepare` after every install in a checkout too, where `npm start` builds when it has to.
if (name === "prepare" && !isInstallFromGit()) process.exit();

process.env.NEXT_TELEMETRY_DISABLED = "1";
await install();
await command(process.argv.slice(2));
