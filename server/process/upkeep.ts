import { setTimeout as sleep } from "node:timers/promises";
import { forgetExpired } from "@/server/accounts/forget-expired";
import { endLapsedTrials, expireHistory } from "@/server/billing/expiry";
import { log } from "@/server/log";
import { loggable } from "@/server/api/failure";

/** The chores that time brings. Every process does them, and doing one twice changes nothing. */
export function startUpkeep(): { stop(): Promise<void> } {
  const stopping = new AbortController();
  const { signal } = stopping;

  async function every(seconds: number, chore: (signal: AbortSignal) => Promise<void>): Promise<void> {
    while (!signal.aborted) {
      await chore(signal).catch((error: unknown) => {
        log.warn(loggable(error), "a chore failed, and will be tried again");
      });
      await sleep(seconds * 1000, undefined, { signal }).catch(() => {});
    }
  }

  const chores = [every(30, endLapsedTrials), every(3600, expireHistory), every(3600, forgetExpired)];
  return {
    async stop() {
      stopping.abort();
      await Promise.all(chores);
    },
  };
}
