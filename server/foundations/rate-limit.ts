import { LRUCache } from "lru-cache";
import { singleton } from "./singleton";

export interface Rate {
  /** How fast the allowance comes back. */
  perSecond: number;
  /** How many may come at once after a quiet time. */
  burst: number;
}

export interface RateLimit {
  /** Gives 0 when the call may go on; otherwise the whole seconds until it could. A refused call costs nothing. */
  take(key: string, now?: number): number;
  /** Returns what a call took, for a limit that only failures should use up. */
  giveBack(key: string): void;
}

interface Bucket {
  tokens: number;
  at: number;
}

const MAX_KEYS = 50_000;

/** A token bucket for each key, counted in this process. Limits with the same name share their buckets. */
export function rateLimit(name: string, { perSecond, burst }: Rate): RateLimit {
  const buckets = singleton(
    `rate-limit.${name}`,
    () => new LRUCache<string, Bucket>({ maxSize: MAX_KEYS, sizeCalculation: () => 1 }),
  );
  return {
    take(key, now = performance.now()) {
      let bucket = buckets.get(key);
      if (!bucket) buckets.set(key, (bucket = { tokens: burst, at: now }));

      bucket.tokens = Math.min(burst, bucket.tokens + ((now - bucket.at) / 1000) * perSecond);
      bucket.at = now;
      if (bucket.tokens < 1) return Math.ceil((1 - bucket.tokens) / perSecond);
      bucket.tokens -= 1;
      return 0;
    },
    giveBack(key) {
      const bucket = buckets.get(key);
      if (bucket) bucket.tokens += 1;
    },
  };
}
