import { measure, spend } from "./budget";
import { ExpressionError } from "./error";
import { stringifyJson } from "./json";
import { isObject, setField, type Value } from "./value";
import { code, describeValue } from "./wording";

export function toJsonText(value: Value): string {
  // A bigint inside sends the writer the slow way.
  spend(measure(value) / 4 + (typeof value === "object" || typeof value === "bigint" ? 100 : 0));
  return stringifyJson(value);
}

/** In text, null is empty, and a list or an object is JSON. */
export function toText(value: Value): string {
  if (value === null) return "";
  return typeof value === "object" ? toJsonText(value) : String(value);
}

export function percentEncode(text: string): string {
  return encodeURIComponent(text.toWellFormed());
}

/** `before` is the URL so far. */
export function toUrlPart(value: Value, before: string): string {
  const text = toText(value);
  // No encoding helps here: URL parsers resolve `%2e%2e` just as they do `..`.
  if ((text === "." || text === "..") && /^[^?#]*\/\.?$/.test(before)) {
    throw new ExpressionError(
      "bad_value",
      `The value ${code(text)} would lead the URL to another path.`,
      "Filter such values out first, or allow them with `raw()`.",
    );
  }
  return percentEncode(text);
}

export const HEADERS_FIX = 'Give names and values, as in {"X-Order": "{{ input.body.id }}"}.';

export function headerNameFault(name: string): ExpressionError | undefined {
  if (/^[\w!#$%&'*+.^`|~-]+$/.test(name)) return undefined;
  return new ExpressionError(
    "bad_value",
    `${code(name)} can't be a header's name.`,
    "Use letters, digits and dashes.",
  );
}

export function toHeaders(value: Value): Record<string, string> {
  const headers: Record<string, string> = {};
  if (value === null) return headers;
  if (!isObject(value)) {
    throw new ExpressionError(
      "type_mismatch",
      `Headers must be an object, not ${describeValue(value)}.`,
      HEADERS_FIX,
    );
  }
  for (const [name, field] of Object.entries(value)) {
    const fault = headerNameFault(name);
    if (fault) throw fault;
    setField(headers, name, toHeaderValue(field));
  }
  return headers;
}

function toHeaderValue(value: Value): string {
  const line = toText(value)
    .replace(/[\p{Cc}\u2028\u2029]+/gu, " ")
    .trim();
  // A header carries only Latin-1.
  return /[\u0100-\uffff]/.test(line) ? line.replace(/[^ -~]+/g, percentEncode) : line;
}
