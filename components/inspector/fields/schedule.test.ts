import { expect, test } from "vitest";
import { describeSchedule } from "./schedule";

const friday = new Date("2027-01-08T05:00:00Z");

test("a schedule is told in words, with its next times in its own zone", () => {
  const schedule = describeSchedule("0 9 * * 1-5", "Asia/Tokyo", friday);
  expect(schedule?.words).toBe("At 09:00, Monday through Friday");
  expect(schedule?.next[0]).toMatch(/Mon,? 11 Jan.*09:00/);
  expect(describeSchedule("0 9 * * 1-5", "UTC", friday)?.next[0]).toMatch(/Fri,? 8 Jan.*09:00/);
});

test("a refused line or zone has no description", () => {
  expect(describeSchedule("0 9 *", "UTC", friday)).toBeUndefined();
  expect(describeSchedule("0 9 * * *", "Mars/Olympus", friday)).toBeUndefined();
});
