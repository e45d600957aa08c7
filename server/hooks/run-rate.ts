import { rateLimit } from "@/server/foundations/rate-limit";
import { Refusal } from "@/server/foundations/refusal";
import { settings } from "@/server/foundations/settings";

/** Senders deliver in bunches, so this many seconds' allowance may come at once. */
const BURST_SECONDS = 2;

/** Counts one call against the cabinet's rate, or throws a Refusal. */
export function checkRunRate(cabinetId: string): void {
  const perSecond = settings().runsPerSecond;
  if (perSecond === 0) return;

  const limit = rateLimit("runs", { perSecond, burst: Math.max(1, perSecond * BURST_SECONDS) });
  const seconds = limit.take(cabinetId);
  if (seconds === 0) return;
  throw new Refusal(
    "rate_limited",
    `A cabinet may start ${perSecond} runs a second (PORTICO_RUNS_PER_SECOND). Slow down, and send this again.`,
    { retryAfterSeconds: seconds },
  );
}
