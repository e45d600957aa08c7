import { parseJson } from "@/server/expressions/json";
import type { Value } from "@/server/expressions/value";

export const MAX_DEPTH = 64;

export function isTooDeep(value: Value | undefined, room = MAX_DEPTH): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (room === 0) return true;
  const children = Array.isArray(value) ? value : Object.values(value);
  return children.some((child) => isTooDeep(child, room - 1));
}

/** Throws a SyntaxError for what isn't JSON, and a RangeError for what is nested too deep. */
export function parseBoundedJson(text: string): Value {
  const value = parseJson(text);
  if (isTooDeep(value)) throw new RangeError(`It is nested more than ${MAX_DEPTH} levels deep.`);
  return value;
}
