import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { curlExample } from "./curl-example";

test("a shell passes the example's payload on as it is", () => {
  const payload = { "it's": "$HOME `date`" };
  const script = `curl() { printf '%s\\n' "$@"; }\n${curlExample("https://example.com/hooks/a", payload)}`;
  const words = execFileSync("sh", ["-c", script], { encoding: "utf8" }).trimEnd().split("\n");
  expect(words).toEqual([
    "https://example.com/hooks/a",
    "-H",
    "Content-Type: application/json",
    "-d",
    JSON.stringify(payload),
  ]);
});
