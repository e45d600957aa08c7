import { expect, test } from "vitest";
import { failureOf } from "./failure";

test("a database that is shutting down is an outage to wait out, whichever way the call came", () => {
  const cause = Object.assign(new Error("terminating connection"), { severity: "FATAL", code: "57P01" });
  expect(failureOf(new Error("Failed query", { cause }), "tRPC pipelines.list")).toMatchObject({
    status: 503,
    kind: "unavailable",
    headers: { "retry-after": "1" },
  });
});
