import { parse as parseSlowly } from "lossless-json";
import { wholeDigitsOf } from "./numbers";
import { ownField, setField, type Value, type ValueObject } from "./value";

export const MAX_JSON_DEPTH = 64;

/** Its message says where the fault is, and quotes none of the text, which may hold a secret. */
export class JsonError extends SyntaxError {
  override readonly name = "JsonError";
}

type Container = Value[] | ValueObject;

/** Integers beyond 2^53 become bigints. Of two equal names in an object, the last holds. */
export function parseJson(text: string): Value {
  const rounded = [parseNatively(text)];
  if (!hasUnsafeNumber(rounded)) return rounded[0] ?? null;

  restoreIntegers(rounded, [parseNatively(quoteUnsafeIntegers(text))]);
  return rounded[0] ?? null;
}

/** Properties that are undefined are left out. The result never holds a NUL or a lone surrogate. */
export function stringifyJson(value: unknown, indent?: number): string {
  try {
    return JSON.stringify(value, null, indent) ?? "null";
  } catch (error) {
    // The native writer refuses a bigint with a TypeError. Finding one first would cost every call a walk.
    if (error instanceof TypeError) return stringifyWithIntegers(value, indent);
    throw error;
  }
}

/** How many lists and objects lie inside one another: 0 for `1`, 2 for `[{}]`. */
export function depthOf(value: Value): number {
  let depth = 0;
  for (let level = [value].filter(isContainer); level.length > 0; depth++) {
    const next: Container[] = [];
    for (const container of level) {
      for (const child of childrenOf(container)) if (isContainer(child)) next.push(child);
    }
    level = next;
  }
  return depth;
}

function isContainer(value: Value | undefined): value is Container {
  return typeof value === "object" && value !== null;
}

function childrenOf(container: Container): Value[] {
  return Array.isArray(container) ? container : Object.values(container);
}

function parseNatively(text: string): Value {
  try {
    // JSON.parse gives nothing but JSON values.
    return JSON.parse(text) as Value;
  } catch {
    throw new JsonError(describeFault(text));
  }
}

/** Engines differ on whether they give a position, so a parser that always does reads the text again. */
function describeFault(text: string): string {
  if (text.trim() === "") return "The JSON is empty.";
  try {
    parseSlowly(text, null, { parseNumber: Number, onDuplicateKey: () => undefined });
  } catch (error) {
    const position = error instanceof Error && /at position (\d+)$/.exec(error.message)?.[1];
    if (position) {
      const fault = Number(position) >= text.length ? "ends too early" : "has an unexpected character";
      return `The JSON ${fault} ${placeOf(text, Number(position))}.`;
    }
  }
  return "The JSON is malformed.";
}

function placeOf(text: string, position: number): string {
  const lines = text.slice(0, position).split("\n");
  return `at line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
}

function isUnsafe(value: Value | undefined): boolean {
  return typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

function hasUnsafeNumber(root: Container): boolean {
  const pending = [root];
  for (let container = pending.pop(); container; container = pending.pop()) {
    for (const child of childrenOf(container)) {
      if (isContainer(child)) pending.push(child);
      else if (isUnsafe(child)) return true;
    }
  }
  return false;
}

/** `text` is valid JSON, so outside its strings a digit can only belong to a number. */
function quoteUnsafeIntegers(text: string): string {
  const tokens = /"|-?\d[\d.eE+-]*/g;
  let quoted = "";
  let copied = 0;
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const [token] = match;
    if (token === '"') {
      tokens.lastIndex = endOfString(text, tokens.lastIndex);
    } else if (!Number.isFinite(Number(token))) {
      throw new JsonError(`The JSON has too large a number ${placeOf(text, match.index)}. Send it as text.`);
    } else if (isUnsafe(Number(token)) && wholeDigitsOf(token)) {
      quoted += `${text.slice(copied, match.index)}"${wholeDigitsOf(token)}"`;
      copied = tokens.lastIndex;
    }
  }
  return quoted + text.slice(copied);
}

function endOfString(text: string, from: number): number {
  for (let quote = text.indexOf('"', from); ; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - backslashes - 1] === "\\") backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
}

/** The two have the same structure. Where one has a number and the other a string, that is its digits. */
function restoreIntegers(rounded: Container, quoted: Container): void {
  const pending = [[rounded, quoted]];
  for (let pair = pending.pop(); pair; pair = pending.pop()) {
    // A list is walked as the object that it also is.
    const [target, source] = pair as [ValueObject, ValueObject];
    for (const name of Object.keys(target)) {
      const child = target[name];
      if (!isContainer(child) && !isUnsafe(child)) continue;
      const twin = ownField(source, name);
      if (typeof twin === "string") setField<Value>(target, name, BigInt(twin));
      else if (isContainer(child) && isContainer(twin)) pending.push([child, twin]);
    }
  }
}

/** Writes each bigint as a marked string, then unquotes those. The count proves that no user's text matched. */
function stringifyWithIntegers(value: unknown, indent?: number): string {
  const mark = `integer${Math.random().toString(36).slice(2)}:`;
  let marked = 0;
  function markInteger(_name: string, child: unknown): unknown {
    if (typeof child !== "bigint") return child;
    marked++;
    return mark + child.toString();
  }

  const [head = "", ...tails] = JSON.stringify(value, markInteger, indent).split(`"${mark}`);
  if (tails.length !== marked) return stringifyWithIntegers(value, indent);
  return head + tails.map((tail) => tail.replace('"', "")).join("");
}
