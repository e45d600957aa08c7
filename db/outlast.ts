import { setTimeout as sleep } from "node:timers/promises";
import { isOutage } from "./errors";

/** Tries until the database is back. `beforeRetry` gives up by throwing. */
export async function outlastOutage<Result>(
  work: () => Promise<Result>,
  beforeRetry: () => void,
): Promise<Result> {
  for (let pause = 20; ; pause = Math.min(pause * 2, 1000)) {
    try {
      return await work();
    } catch (error) {
      if (!isOutage(error)) throw error;
    }
    await sleep(pause);
    beforeRetry();
  }
}
