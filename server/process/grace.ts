import { setTimeout as delay } from "node:timers/promises";

const GRACE_MS = 5000;

/** Waits a short while for one step of a shutdown. Whatever is cut off is recovered as after a crash. */
export async function withinGrace(step: Promise<unknown>): Promise<void> {
  await Promise.race([step, delay(GRACE_MS, undefined, { ref: false })]);
}
