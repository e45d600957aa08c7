import { stringifyJson } from "@/server/expressions/json";
import type { Value } from "@/server/expressions/value";

/** A call that can be pasted into a POSIX shell, whatever the payload holds. */
export function curlExample(url: string, payload: Value): string {
  const quoted = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;
  const lines = [
    `curl ${quoted(url)}`,
    "-H 'Content-Type: application/json'",
    `-d ${quoted(stringifyJson(payload))}`,
  ];
  return lines.join(" \\\n  ");
}
