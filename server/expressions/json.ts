import { isInteger, parse, stringify } from "lossless-json";
import type { Value } from "./value";

export function parseJson(text: string): Value {
  // The parser's result is JSON, with numbers as parseNumber made them.
  return parse(text, null, parseNumber) as Value;
}

/** Properties that are undefined are left out. The result never holds a NUL or a lone surrogate. */
export function stringifyJson(value: unknown, indent?: number): string {
  return stringify(value, null, indent) ?? "null";
}

function parseNumber(text: string): number | bigint {
  const number = Number(text);
  return isInteger(text) && !Number.isSafeInteger(number) ? BigInt(text) : number;
}
