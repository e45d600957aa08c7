import type { z } from "zod";
import { jsonSchemaOf, type JsonSchema } from "@/server/access/json-schema";
import { idSchema } from "@/server/access/schemas";
import type { Thing } from "./rows";

export type Input = Record<string, unknown>;

const MOST_TRIES = 2000;
const idPattern = jsonSchemaOf(idSchema, "input").pattern;

const asSchema = (schema: unknown): JsonSchema => (schema instanceof Object ? { ...schema } : {});

/** Of a union, its first member. */
function plain(schema: JsonSchema): JsonSchema {
  const { anyOf, oneOf, allOf, ...rest } = schema;
  const [first] = anyOf ?? oneOf ?? [];
  return [...(first ? [first] : []), ...(allOf ?? [])]
    .map((part) => plain(asSchema(part)))
    .reduce(merge, rest);
}

function merge(one: JsonSchema, other: JsonSchema): JsonSchema {
  const required = [...(one.required ?? []), ...(other.required ?? [])];
  return { ...one, ...other, required, properties: { ...one.properties, ...other.properties } };
}

function sampleOf(given: JsonSchema, byField: Input): unknown {
  const schema = plain(given);
  if (schema.const !== undefined) return schema.const;
  if (schema.enum) return schema.enum[0];
  if (schema.format === "date-time") return new Date().toISOString();
  switch (schema.type) {
    case "string":
      return "sample".padEnd(schema.minLength ?? 0, "x");
    case "integer":
    case "number":
      return Math.max(1, schema.minimum ?? 1);
    case "boolean":
      return true;
    case "array":
      return Array.from({ length: schema.minItems ?? 0 }, () => sampleOf(asSchema(schema.items), byField));
    default:
      return sampleObject(schema, byField);
  }
}

function sampleObject({ required = [], properties = {} }: JsonSchema, byField: Input): Input {
  return Object.fromEntries(
    required.map((name) => [name, byField[name] ?? sampleOf(asSchema(properties[name]), byField)]),
  );
}

/** Fields whose names don't say what they hold the id of. */
const tableOfField: Record<string, string> = { from: "mirrors", to: "mirrors" };

/** `apiKeys`, `api-keys` and `apiKey` all mean the table `api_keys`. */
function namesTable(word: string, table: string): boolean {
  const stem = (name: string) =>
    name
      .toLowerCase()
      .replaceAll(/[^a-z]|id$/g, "")
      .replace(/s$/, "");
  return stem(word) === stem(table);
}

/** The things that `word` is likely to mean come first. */
export function likeliestFirst(things: Thing[], word: string): Thing[] {
  const rank = ({ table }: Thing) => [namesTable(word, table), table === "pipelines", true].indexOf(true);
  return things.toSorted((one, other) => rank(one) - rank(other));
}

export interface Plan {
  /** The fields that take an id. An optional one is filled in when its name says what it is the id of. */
  ids: { name: string; required: boolean }[];
  /** Inputs that fit the schema, with each way of putting the things' ids in it. */
  candidates: Input[];
}

export function planInputs(
  input: z.ZodType,
  subject: string,
  things: Thing[],
  byField: Input,
  given: object = {},
): Plan {
  const schema = plain(jsonSchemaOf(input, "input"));
  const plan: Plan = { ids: [], candidates: [{ ...sampleObject(schema, byField), ...given }] };

  for (const [name, field] of Object.entries(schema.properties ?? {})) {
    if (plain(asSchema(field)).pattern !== idPattern || name in given) continue;
    const required = schema.required?.includes(name) ?? false;
    const named = things.filter(({ table }) => namesTable(tableOfField[name] ?? name, table));
    if (!required && named.length === 0) continue;

    const choices = named.length > 0 ? named : likeliestFirst(things, subject);
    plan.ids.push({ name, required });
    plan.candidates = plan.candidates
      .flatMap((candidate) =>
        choices
          .filter(({ id }) => !Object.values(candidate).includes(id))
          .map(({ id }) => ({ ...candidate, [name]: id })),
      )
      .slice(0, MOST_TRIES);
  }
  return plan;
}
