import { depthOf, JsonError, MAX_JSON_DEPTH, parseJson } from "@/server/expressions/json";
import type { Value } from "@/server/expressions/value";

export function readJson(text: string): Value | undefined {
  try {
    const value = parseJson(text);
    return depthOf(value) > MAX_JSON_DEPTH ? undefined : value;
  } catch (error) {
    if (error instanceof JsonError) return undefined;
    throw error;
  }
}

/** The outermost objects and lists in a text. A piece of one that is broken or cut off isn't among them. */
export function findJson(text: string): Value[] {
  const found: Value[] = [];
  let start = 0;
  let depth = 0;
  let inString = false;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (inString) {
      if (char === "\\") at++;
      else if (char === '"') inString = false;
    } else if (char === "{" || char === "[") {
      if (depth++ === 0) start = at;
    } else if (depth > 0 && char === '"') {
      inString = true;
    } else if (depth > 0 && (char === "}" || char === "]") && --depth === 0) {
      const value = readJson(text.slice(start, at + 1));
      if (value !== undefined) found.push(value);
    }
  }
  return found;
}
