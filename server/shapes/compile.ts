import { createContext, Script } from "node:vm";
import { Ajv, type ErrorObject, type Options } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats, { type FormatName } from "ajv-formats";
import { LRUCache } from "lru-cache";
import { RE2JS } from "re2js";
import { stringifyJson } from "@/server/expressions/json";
import type { Value, ValueObject } from "@/server/expressions/value";
import { describeMisfit } from "./misfit";

/** Gives a sentence on the first thing that doesn't fit, with its path from `name`; undefined if all does. */
export type ShapeCheck = (value: Value, name: string) => string | undefined;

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
  const validate = addFormats(compiler, formats).compile(schema);
  const firstError = (value: Value): ErrorObject | undefined =>
    validate(withDoubles(value)) ? undefined : validate.errors?.at(-1);

  // Only these keywords can cost more than one pass over the value, and the watchdog has a cost of its own.
  const mayBeSlow = /"(?:\$\w*[rR]ef|uniqueItems|pattern\w*)":/.test(text) || text.length > 20_000;
  return (value, name) => {
    try {
      const error = mayBeSlow ? withinTime(() => firstError(value)) : firstError(value);
      return error && describeMisfit(error, value, name);
    } catch {
      return `${name} takes too long to check against its shape. Send less, or simplify the shape.`;
    }
  };
}

const watched = { script: new Script("work()"), context: createContext({}) };

function withinTime<Result>(work: () => Result): Result {
  watched.context.work = work;
  try {
    return watched.script.runInContext(watched.context, { timeout: 1000 });
  } finally {
    watched.context.work = undefined;
  }
}

/** Ajv doesn't know that a bigint is a number. */
function withDoubles(value: Value): unknown {
  return hasBigint(value) ? JSON.parse(stringifyJson(value)) : value;
}

function hasBigint(value: Value): boolean {
  if (typeof value !== "object" || value === null) return typeof value === "bigint";
  return (Array.isArray(value) ? value : Object.values(value)).some(hasBigint);
}
