import { expect, test } from "vitest";
import { summarise } from "./summarise";

test("a short value is shown whole, with every digit of a 64-bit integer", () => {
  expect(summarise({ id: 9007199254740993n, tags: ["a", null] })).toBe(
    '{id: 9007199254740993, tags: ["a", null]}',
  );
});

test("a long value is read only as far as it is shown", () => {
  const unread = {
    get field(): string {
      throw new Error("Read too far.");
    },
  };
  expect(summarise(["x".repeat(100), unread], 10)).toBe('["xxxxxxxx…');
});
