import { isObject, type Value, type ValueObject } from "@/server/expressions/value";
import type { Fault } from "./problem";
import { sameValue } from "./same-value";
import { nearest, quote } from "./wording";

/**
 * What keeps a JSON Schema from being used. It is stricter than the standard, which ignores a keyword
 * that it doesn't know: a misspelt one would check nothing, and a pasted sample would pass for a schema.
 */
export function shapeFault(shape: ValueObject): Fault | undefined {
  const schemas = new Map<string, Value>([["#", shape]]);
  // A Map's iteration reaches the entries that are added during it.
  for (const [at, schema] of schemas) {
    if (typeof schema === "boolean") continue;
    if (!isObject(schema)) {
      return { message: `${at} isn't a schema`, fix: 'Give an object there, such as {"type": "string"}.' };
    }
    for (const [name, value] of Object.entries(schema)) {
      if (name.startsWith("x-")) continue;
      const keyword = keywords.get(name);
      if (!keyword) return unknownKeyword(at, name);
      if (!keyword.fits(value)) {
        return { message: `${at}/${name} is ${quote(value)}`, fix: `Give ${keyword.wants} there.` };
      }
      for (const [step, inner] of keyword.inner?.(value) ?? []) schemas.set(`${at}/${name}${step}`, inner);
    }
  }
  return referenceFault(schemas);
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
const isChoices = (value: Value) =>
  Array.isArray(value) &&
  value.length > 0 &&
  value.every((item, index) => value.findIndex((other) => sameValue(item, other)) === index);

function isPattern(value: Value): boolean {
  if (typeof value !== "string") return false;
  try {
    new RegExp(value, "u");
    return true;
  } catch {
    return false;
  }
}

function members(value: Value): [string, Value][] {
  return Object.entries(value ?? {}).map(([name, inner]) => [
    `/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`,
    inner,
  ]);
}

const keywordGroups: [names: string, Keyword][] = [
  [
    "type",
    {
      wants: `one of ${TYPES.join(", ")}, or a list of those,`,
      fits: (value) => (Array.isArray(value) ? isChoices(value) && value.every(isType) : isType(value)),
    },
  ],
  ["properties $defs definitions", { wants: "an object of schemas", fits: isObject, inner: members }],
  [
    "patternProperties",
    {
      wants: "an object of schemas, named by regular expressions,",
      fits: (value) => isObject(value) && Object.keys(value).every(isPattern),
      inner: members,
    },
  ],
  [
    "items additionalProperties propertyNames contains not if then else",
    {
      wants: "one schema",
      fits: (value) => isObject(value) || typeof value === "boolean",
      inner: (value) => [["", value]],
    },
  ],
  [
    "anyOf oneOf allOf",
    { wants: "a list of schemas", fits: (value) => Array.isArray(value) && value.length > 0, inner: members },
  ],
  ["required", { wants: "a list of different names", fits: isNames }],
  ["enum", { wants: "a list of different values", fits: isChoices }],
  ["examples", { wants: "a list", fits: Array.isArray }],
  ["const default", { wants: "a value", fits: () => true }],
  ["pattern", { wants: "a regular expression", fits: isPattern }],
  ["$schema $id $ref $comment title description format", { wants: "text", fits: isText }],
  [
    "uniqueItems readOnly writeOnly deprecated",
    { wants: "true or false", fits: (value) => typeof value === "boolean" },
  ],
  [
    "minimum maximum exclusiveMinimum exclusiveMaximum",
    { wants: "a number of at most 15 digits", fits: (value) => typeof value === "number" },
  ],
  ["multipleOf", { wants: "a number above 0", fits: (value) => typeof value === "number" && value > 0 }],
  [
    "minLength maxLength minItems maxItems minProperties maxProperties",
    { wants: "a whole number from 0", fits: (value) => Number.isInteger(value) && Number(value) >= 0 },
  ],
];

const keywords = new Map(
  keywordGroups.flatMap(([names, keyword]) => names.split(" ").map((name) => [name, keyword] as const)),
);

function unknownKeyword(at: string, name: string): Fault {
  const meant = nearest(name, [...keywords.keys()]);
  const fromSample = 'A field goes under "properties"; the editor can infer a shape from a sample.';
  return {
    message: `${at} has ${quote(name)}, which isn't a keyword that shapes support`,
    fix: meant ? `Did you mean "${meant}"? ${fromSample}` : `Remove it. ${fromSample}`,
  };
}

function referenceFault(schemas: Map<string, Value>): Fault | undefined {
  for (const [at, schema] of schemas) {
    if (!isObject(schema)) continue;
    if (at !== "#" && schema.$id !== undefined) {
      return { message: `${at} has an $id of its own`, fix: "Remove it: only the whole shape may have one." };
    }
    if (typeof schema.$ref !== "string") continue;
    if (!schemas.has(schema.$ref)) {
      return {
        message: `${at} refers to ${quote(schema.$ref)}, which isn't in the shape`,
        fix: 'Put that schema under "$defs", and refer to it as "#/$defs/name".',
      };
    }
    if (leadsBack(schemas, at)) {
      return {
        message: `${at} refers to itself without end`,
        fix: 'Refer back only from inside "properties" or "items".',
      };
    }
  }
  return undefined;
}

/** Whether checking a value against this schema would check the very same value against it again. */
function leadsBack(schemas: Map<string, Value>, start: string): boolean {
  const seen = new Set([start]);
  for (const at of seen) {
    const schema = schemas.get(at);
    if (!isObject(schema)) continue;
    if (schema.$ref === start) return true;
    if (typeof schema.$ref === "string") seen.add(schema.$ref);
    for (const name of ["anyOf", "oneOf", "allOf", "not", "if", "then", "else"]) {
      const value = schema[name];
      if (value === undefined) continue;
      for (const [step] of keywords.get(name)?.inner?.(value) ?? []) {
        if (`${at}/${name}${step}` === start) return true;
        seen.add(`${at}/${name}${step}`);
      }
    }
  }
  return false;
}
