import { Ajv, type Options } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats, { type FormatName } from "ajv-formats";
import { LRUCache } from "lru-cache";
import { RE2JS } from "re2js";
import { stringifyJson } from "@/server/expressions/json";
import type { Value, ValueObject } from "@/server/expressions/value";
import { MAX_SHAPE_LENGTH } from "@/server/graph/shape-check";
import { describeMisfit } from "./misfit";
import { timeLimit } from "./time-limit";
import { uniqueItems } from "./unique-items";

/** Gives a sentence on the first thing that doesn't fit, with its path from `name`; undefined if all does. */
export type ShapeCheck = (value: Value, name: string) => string | undefined;

/** A shape's length times a value's size, below which one pass can't take long. */
const QUICK_PASS = 5_000_000;

const formats: FormatName[] = [
  "date",
  "time",
  "date-time",
  "duration",
  "email",
  "hostname",
  "ipv4",
  "ipv6",
  "uri",
  "uuid",
];

/** Patterns are the builder's, so they run on an engine that can't backtrack. Ajv tells them apart by their text. */
function linearPattern(source: string) {
  const pattern = RE2JS.compile(RE2JS.translateRegExp(source));
  return { test: (text: string) => pattern.matcher(text).find(), toString: () => source };
}
linearPattern.code = "linearPattern";

const options: Options = { strict: false, logger: false, ownProperties: true };

const drafts = {
  old: { Compiler: Ajv, meta: new Ajv(options) },
  current: { Compiler: Ajv2020, meta: new Ajv2020(options) },
};

const compiled = new LRUCache<string, ShapeCheck>({
  max: 1000,
  maxSize: 5_000_000,
  sizeCalculation: (_check, text) => text.length,
});

/** Compiles a JSON Schema, or throws an Error that says what is wrong with it. The result is cached. */
export function compileShape(shape: ValueObject): ShapeCheck {
  const text = stringifyJson(shape);
  let check = compiled.get(text);
  if (!check) compiled.set(text, (check = compile(text)));
  return check;
}

function compile(text: string): ShapeCheck {
  if (text.length > MAX_SHAPE_LENGTH) throw new Error("it is longer than 100,000 characters");
  const { $schema, $async, ...schema }: Record<string, unknown> = JSON.parse(text);
  if ($async) throw new Error("$async isn't supported");
  const { Compiler, meta } = /draft-0/.test(String($schema)) ? drafts.old : drafts.current;
  if (!meta.validateSchema(schema))
    throw new Error(meta.errorsText(meta.errors?.slice(0, 1), { dataVar: "shape" }));

  // A compiler remembers each `$id` that it has seen, so no two shapes share one.
  const compiler = new Compiler({
    ...options,
    meta: false,
    validateSchema: false,
    inlineRefs: false,
    code: { regExp: linearPattern },
  });
  compiler.removeKeyword(uniqueItems.keyword).addKeyword(uniqueItems);
  const validate = addFormats(compiler, formats).compile(schema);

  // Only these keywords can cost more than one pass over the value, and the watchdog has a cost of its own.
  const mayRepeat = /"(?:\$\w*[rR]ef|pattern\w*)":/.test(text);
  const withinLimit = timeLimit();
  return (value, name) => {
    const measures = { size: 0, hasBigint: false };
    measure(value, measures);
    // Ajv doesn't know that a bigint is a number.
    const plain: unknown = measures.hasBigint ? JSON.parse(stringifyJson(value)) : value;
    const firstError = () => (validate(plain) ? undefined : validate.errors?.at(-1));

    const isQuick = !mayRepeat && text.length * measures.size < QUICK_PASS;
    const checked = isQuick ? { result: firstError() } : withinLimit(measures.size, firstError);
    if (!checked)
      return `${name} takes too long to check against its shape. Send less, or simplify the shape.`;
    return checked.result && describeMisfit(checked.result, value, name);
  };
}

/** The size is roughly that of the value as JSON. */
function measure(value: Value, measures: { size: number; hasBigint: boolean }): void {
  measures.size += typeof value === "string" ? value.length + 8 : 8;
  if (typeof value === "bigint") measures.hasBigint = true;
  if (typeof value !== "object" || value === null) return;
  for (const part of Array.isArray(value) ? value : Object.values(value)) measure(part, measures);
}
