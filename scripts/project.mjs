import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";

export const root = join(import.meta.dirname, "..");

/** A published package has no lock file. It comes installed and built. */
export const isCheckout = existsSync(join(root, "package-lock.json"));

const stopSignals = /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"]);

/**
 * Runs a program in the project's folder, and gives its exit code. A signal to this process ends the program
 * and its children first.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions} [options]
 * @returns {Promise<number>}
 */
export async function run(program, args, options = {}) {
  const child = spawn(program, args, { cwd: root, stdio: ["ignore", 1, 2], detached: true, ...options });
  let interrupted = false;
  /** @param {NodeJS.Signals} signal */
  function passOn(signal) {
    if (child.pid && !interrupted) process.kill(-child.pid, signal);
    interrupted = true;
  }

  for (const signal of stopSignals) process.on(signal, passOn);
  const [code] = await once(child, "exit");
  if (interrupted) process.exit(130);
  for (const signal of stopSignals) process.off(signal, passOn);
  return code ?? 1;
}

/**
 * Runs the command of an installed package.
 * @param {string} name
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions} [options]
 */
export function runTool(name, args, options) {
  return run(process.execPath, [join(root, "node_modules/.bin", name), ...args], options);
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}
