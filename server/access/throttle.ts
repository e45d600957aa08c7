import { rateLimit, type Rate } from "@/server/foundations/rate-limit";
import { Refusal } from "@/server/foundations/refusal";

/** Counts one of `what` (a plural, such as "sign-ups") against `key`, or refuses. The result undoes the count. */
export function throttle(what: string, key: string, rate: Rate): () => void {
  const limit = rateLimit(what, rate);
  const seconds = limit.take(key);
  if (seconds > 0) {
    const wait = seconds < 120 ? `${seconds} s` : `${Math.ceil(seconds / 60)} minutes`;
    throw new Refusal("rate_limited", `There have been too many ${what}. Try again in ${wait}.`, {
      retryAfterSeconds: seconds,
    });
  }
  return () => limit.giveBack(key);
}
