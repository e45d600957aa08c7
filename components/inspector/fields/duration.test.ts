import { expect, test } from "vitest";
import { field } from "@/server/graph/field";
import { rangeFault, toSeconds, unitFor } from "./duration";

test("a time is shown in the largest unit that counts it whole", () => {
  expect([0, 0.5, 90, 5400, 7200, 172_800].map(unitFor)).toEqual([
    "seconds",
    "seconds",
    "seconds",
    "minutes",
    "hours",
    "days",
  ]);
});

test("a fraction of an hour is an exact number of seconds", () => {
  expect(toSeconds(1.1, "hours")).toBe(3960);
});

test("a time out of range is told in its limit's own unit", () => {
  const timeout = field.number({ label: "Timeout", min: 0.01, max: 3600 });
  expect(rangeFault(3601, timeout)?.fix).toBe("Use at most 1 hour.");
  expect(rangeFault(0, timeout)?.fix).toBe("Use at least 0.01 seconds.");
  expect(rangeFault(3600, timeout)).toBeUndefined();
});
