import { expect, test } from "vitest";
import { rateLimit } from "./rate-limit";

test("a burst passes, then calls wait for the rate, and refused ones cost nothing", () => {
  const limit = rateLimit("burst", { perSecond: 0.5, burst: 2 });
  const takenAt = (times: number[]) => times.map((now) => limit.take("key", now));
  expect(takenAt([0, 0, 0, 1000, 2000, 2000])).toEqual([0, 0, 2, 1, 0, 2]);
});

test("a quiet time saves up no more than the burst", () => {
  const limit = rateLimit("quiet", { perSecond: 1, burst: 2 });
  expect([0, 9e6, 9e6, 9e6].map((now) => limit.take("key", now))).toEqual([0, 0, 0, 1]);
});

test("each key has its own allowance", () => {
  const limit = rateLimit("keys", { perSecond: 1, burst: 1 });
  expect(["a", "a", "b"].map((key) => limit.take(key, 0))).toEqual([0, 1, 0]);
});
