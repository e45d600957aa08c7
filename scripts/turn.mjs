import { rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { root } from "./project.mjs";

const lockFile = join(root, ".preparing");
const HEARTBEAT_MS = 1000;
const ABANDONED_AFTER_MS = 15_000;

function tryToLock() {
  try {
    writeFileSync(lockFile, String(process.pid), { flag: "wx" });
    return true;
  } catch (error) {
    if (error instanceof Error && "code" in error && error.code === "EEXIST") return false;
    throw error;
  }
}

function isAbandoned() {
  const lock = statSync(lockFile, { throwIfNoEntry: false });
  return lock !== undefined && Date.now() - lock.mtimeMs > ABANDONED_AFTER_MS;
}

/**
 * Two commands started together in one checkout would spoil each other's install or build, so they take turns.
 * @param {() => boolean} isNeeded Asked again once it is our turn: the other may have done the work.
 * @param {() => Promise<void>} work
 */
export async function inTurn(isNeeded, work) {
  if (!isNeeded()) return;
  const unlock = () => rmSync(lockFile, { force: true });
  while (!tryToLock()) {
    if (isAbandoned()) unlock();
    await delay(200);
  }

  const heartbeat = setInterval(() => utimesSync(lockFile, new Date(), new Date()), HEARTBEAT_MS);
  process.once("exit", unlock);
  try {
    if (isNeeded()) await work();
  } finally {
    clearInterval(heartbeat);
    process.off("exit", unlock);
    unlock();
  }
}
