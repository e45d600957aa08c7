import { expect, test } from "vitest";
import { isRetryable, retryAfterSeconds } from "./retry";

test("only statuses that may pass are retried", () => {
  const statuses = [304, 400, 401, 404, 408, 409, 422, 425, 429, 500, 501, 502, 503];
  expect(statuses.filter(isRetryable)).toEqual([408, 425, 429, 500, 502, 503]);
});

test.each([
  ["7", 7],
  ["0.5", 0.5],
  ["Thu, 01 Jan 1970 00:02:00 GMT", 60],
  ["Thu, 01 Jan 1970 00:00:00 GMT", 0],
  ["soon", undefined],
  [undefined, undefined],
])("Retry-After %s is %s seconds", (header, seconds) => {
  expect(retryAfterSeconds(header, 60_000)).toBe(seconds);
});
