import { spend } from "../budget";
import { depthOf, JsonError, MAX_JSON_DEPTH, parseJson } from "../json";
import { parseNumber } from "../numbers";
import { percentEncode, toJsonText, toText } from "../placement";
import { quote } from "../syntax";
import { ANY, BOOLEAN, NUMBER, TEXT } from "../types";
import { kindOf, type Numeric, type Value } from "../value";
import { shorten } from "../wording";
import { any, badValue, defineFunction, either, number, text, type Parameter } from "./define";
import { toWhole } from "./math";

const boolean: Parameter<boolean> = { type: BOOLEAN };

function toNumber(value: string | Numeric): Numeric {
  const parsed = typeof value === "string" ? parseNumber(value.trim()) : value;
  if (parsed !== undefined) return parsed;
  throw badValue(
    `The text ${quote(shorten(String(value)))} isn't a number.`,
    "A number is written like 1234.5. Clean the text with `replace`, or test it with `matches` first.",
  );
}

function toBoolean(value: string | boolean): boolean {
  const word = String(value).trim().toLowerCase();
  if (word === "true" || word === "false") return word === "true";
  throw badValue(
    `The text ${quote(shorten(word))} is neither 'true' nor 'false'.`,
    "Compare it with `==` instead.",
  );
}

function fromJson(json: string): Value {
  spend(50 + json.length / 3);
  try {
    const value = parseJson(json);
    if (depthOf(value) <= MAX_JSON_DEPTH) return value;
  } catch (error) {
    throw error instanceof JsonError
      ? badValue(error.message, "Give `fromJson` a text that is JSON.")
      : error;
  }
  throw badValue(
    `The JSON is nested deeper than the limit of ${MAX_JSON_DEPTH} levels.`,
    "Send a flatter value.",
  );
}

function toBase64(value: string): string {
  const bytes = new TextEncoder().encode(value);
  spend(bytes.length);
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

function fromBase64(value: string): string {
  spend(value.length);
  try {
    const binary = atob(value.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw badValue("The value isn't Base64 of a UTF-8 text.", "Pass other data on without decoding it.");
  }
}

export const CONVERSION_FUNCTIONS = [
  defineFunction({
    signature: "string(value)",
    summary: "The value as text. Null is empty, and a list or an object is JSON.",
    example: "string(42)",
    takes: [any],
    returns: TEXT,
    run: ([value]) => toText(value),
  }),
  defineFunction({
    signature: "number(value)",
    summary: "The number that a text spells.",
    example: "number('3.5')",
    takes: [either(number, text)],
    returns: NUMBER,
    run: ([value]) => toNumber(value),
  }),
  defineFunction({
    signature: "int(value)",
    summary: "As `number`, without the fraction.",
    example: "int('3.9')",
    takes: [either(number, text)],
    returns: NUMBER,
    run: ([value]) => toWhole(toNumber(value), Math.trunc),
  }),
  defineFunction({
    signature: "bool(value)",
    summary: "The boolean that a text spells.",
    example: "bool('true')",
    takes: [either(text, boolean)],
    returns: BOOLEAN,
    run: ([value]) => toBoolean(value),
  }),
  defineFunction({
    signature: "type(value)",
    summary: "One of 'null', 'boolean', 'number', 'text', 'list' and 'object'.",
    example: "type(3.5)",
    takes: [any],
    returns: { kind: "text", choices: ["null", "boolean", "number", "text", "list", "object"] },
    countsOwnWork: true,
    run: ([value]) => kindOf(value),
  }),
  defineFunction({
    signature: "toJson(value)",
    summary: "The value as JSON text.",
    example: "toJson([1, null])",
    takes: [any],
    returns: TEXT,
    run: ([value]) => toJsonText(value),
  }),
  defineFunction({
    signature: "fromJson(text)",
    summary: "The value that a JSON text holds.",
    example: "fromJson('[1, 2]')",
    takes: [text],
    returns: ANY,
    run: ([json]) => fromJson(json),
  }),
  defineFunction({
    signature: "toBase64(text)",
    summary: "The text's UTF-8 in Base64.",
    example: "toBase64('hello')",
    takes: [text],
    returns: TEXT,
    run: ([value]) => toBase64(value),
  }),
  defineFunction({
    signature: "fromBase64(text)",
    summary: "The text that some Base64 holds.",
    example: "fromBase64('aGVsbG8=')",
    takes: [text],
    returns: TEXT,
    run: ([value]) => fromBase64(value),
  }),
  defineFunction({
    signature: "urlEncode(value)",
    summary: "The value percent-encoded, for a link built outside a URL field.",
    example: "urlEncode('a&b c')",
    takes: [any],
    returns: TEXT,
    run([value]) {
      const plain = toText(value);
      spend(plain.length / 2);
      return percentEncode(plain);
    },
  }),
  defineFunction({
    signature: "raw(value)",
    summary: "Around a whole expression in a URL, puts its value in without encoding.",
    example: "raw('orders/7')",
    takes: [any],
    returns: TEXT,
    run: ([value]) => toText(value),
  }),
];
