import { distance } from "fastest-levenshtein";
import { isNumeric, isObject, type Value, type ValueObject } from "@/server/expressions/value";
import type { Fault } from "./problem";
import { quote } from "./wording";

/** Compiling takes time in proportion to a shape's length. */
export const MAX_SHAPE_LENGTH = 100_000;

/**
 * What keeps a JSON Schema from being used, as far as a browser can tell: the server also compiles it. The
 * standard ignores unknown keywords, so by it a misspelt one checks nothing and a pasted sample is a schema.
 */
export function shapeFault(shape: ValueObject): Fault | undefined {
  const names = Object.keys(shape);
  if (names.length > 0 && !names.some((name) => keywords.has(name) || misspelling("#", name))) {
    return {
      message: "it has no keyword, so it looks like a sample",
      fix: 'Write {"type": "object", "properties": {…}}, or have the editor infer the shape from the sample.',
    };
  }

  const schemas = new Map<string, Value>([["#", shape]]);
  // A Map's iteration reaches the entries that are added during it.
  for (const [at, schema] of schemas) {
    if (typeof schema === "boolean") continue;
    if (!isObject(schema)) {
      return { message: `${at} isn't a schema`, fix: 'Give an object there, such as {"type": "string"}.' };
    }
    for (const [name, value] of Object.entries(schema)) {
      const keyword = keywords.get(name);
      const typo = keyword ? undefined : misspelling(at, name);
      if (typo) return typo;
      if (!keyword) continue;
      if (!keyword.fits(value)) {
        return { message: `${at}/${name} is ${quote(value)}`, fix: `Give ${keyword.wants} there.` };
      }
      for (const [step, inner] of keyword.inner?.(value) ?? []) schemas.set(`${at}/${name}${step}`, inner);
    }
  }
  return undefined;
}

interface Keyword {
  wants: string;
  fits(value: Value): boolean;
  inner?(value: Value): [step: string, schema: Value][];
}

const TYPES = ["object", "array", "string", "number", "integer", "boolean", "null"];

const isText = (value: Value) => typeof value === "string";
const isType = (value: Value) => TYPES.some((type) => type === value);
const isNames = (value: Value) =>
  Array.isArray(value) && value.every(isText) && new Set(value).size === value.length;

function members(value: Value): [string, Value][] {
  return Object.entries(value ?? {}).map(([name, inner]) => [`/${name}`, inner]);
}

const keywordGroups: [names: string, Keyword][] = [
  [
    "type",
    {
      wants: `one of ${TYPES.join(", ")}, or a list of those,`,
      fits: (value) => (Array.isArray(value) ? value.length > 0 && value.every(isType) : isType(value)),
    },
  ],
  [
    "properties patternProperties $defs definitions",
    { wants: "an object of schemas", fits: isObject, inner: members },
  ],
  [
    "additionalProperties propertyNames contains not if then else",
    {
      wants: "one schema",
      fits: (value) => isObject(value) || typeof value === "boolean",
      inner: (value) => [["", value]],
    },
  ],
  [
    "anyOf oneOf allOf prefixItems",
    { wants: "a list of schemas", fits: (value) => Array.isArray(value) && value.length > 0, inner: members },
  ],
  [
    "items",
    {
      wants: "a schema",
      fits: () => true,
      inner: (value) => (Array.isArray(value) ? members(value) : [["", value]]),
    },
  ],
  ["required", { wants: "a list of different names", fits: isNames }],
  ["enum", { wants: "a list of values", fits: (value) => Array.isArray(value) && value.length > 0 }],
  ["examples", { wants: "a list", fits: Array.isArray }],
  ["const default", { wants: "a value", fits: () => true }],
  ["$schema $id $ref $comment title description format pattern", { wants: "text", fits: isText }],
  [
    "uniqueItems readOnly writeOnly deprecated",
    { wants: "true or false", fits: (value) => typeof value === "boolean" },
  ],
  ["minimum maximum exclusiveMinimum exclusiveMaximum", { wants: "a number", fits: isNumeric }],
  ["multipleOf", { wants: "a number above 0", fits: (value) => typeof value === "number" && value > 0 }],
  [
    "minLength maxLength minItems maxItems minProperties maxProperties",
    { wants: "a whole number from 0", fits: (value) => Number.isInteger(value) && Number(value) >= 0 },
  ],
];

const keywords = new Map(
  keywordGroups.flatMap(([names, keyword]) => names.split(" ").map((name) => [name, keyword] as const)),
);

/** A keyword of another dialect passes. A near miss of a known one doesn't. */
function misspelling(at: string, name: string): Fault | undefined {
  const meant = [...keywords.keys()].find((keyword) => distance(name, keyword) === 1);
  if (!meant || name.length < 4) return undefined;
  return { message: `${at} has ${quote(name)}, which isn't a keyword`, fix: `Did you mean "${meant}"?` };
}
