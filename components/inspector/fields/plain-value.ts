import { readJson } from "@/components/values/read-json";
import { stringifyJson } from "@/server/expressions/json";
import type { Value } from "@/server/expressions/value";

/** An exponent needs its sign, as JSON writes it, so that an id such as 12e4 stays text. */
const LITERAL = /^(true|false|null|-?(0|[1-9]\d*)(\.\d+)?(e[+-]\d+)?)$/;

/**
 * What one line of typing means: `5`, `true` and `null` are those values, and all else is text. Quotes keep such
 * a word as text: `"5"`. Around any other text they are part of it.
 */
export function readPlain(text: string): Value {
  const { value } = LITERAL.test(text) ? readJson(text) : {};
  if (value !== undefined) return value;
  return isQuotedLiteral(text) ? text.slice(1, -1) : text;
}

/** The line that `readPlain` reads as this value. */
export function spellPlain(value: Value): string {
  if (typeof value !== "string") return stringifyJson(value);
  return readPlain(value) === value ? value : `"${value}"`;
}

function isQuotedLiteral(text: string): boolean {
  const [, opening = "", inner = "", closing = ""] = /^("+)([^"]*)("+)$/.exec(text) ?? [];
  if (opening === "") return false;
  return inner === "" ? text.length % 2 === 0 : opening.length === closing.length && LITERAL.test(inner);
}
