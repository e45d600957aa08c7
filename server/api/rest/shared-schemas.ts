import { jsonSchemaOf, type JsonSchema } from "@/server/access/json-schema";
import { diffSchema } from "@/server/graph/diff";
import { documentSchema, linkSchema, nodeSchema } from "@/server/graph/document";
import { problemSchema } from "@/server/graph/problem";
import { stepSchema } from "@/server/graph/trace/step";
import { runSummarySchema } from "@/server/runs/summary";

/** What many calls take or give. A generated client gets one named type for each. */
const shared = Object.entries({
  Document: documentSchema,
  Node: nodeSchema,
  Link: linkSchema,
  Problem: problemSchema,
  Diff: diffSchema,
  Step: stepSchema,
  RunSummary: runSummarySchema,
}).map(([name, schema]) => ({ name, schema: jsonSchemaOf(schema, "output") }));

export function sharedSchemas(): Record<string, JsonSchema> {
  return Object.fromEntries(
    shared.map(({ name, schema }) => [name, withSharedNames(JSON.stringify(schema))]),
  );
}

/** Parses a schema, and puts a reference in the place of each part of it that is one of the shared ones. */
export function withSharedNames(text: string): JsonSchema {
  const root: JsonSchema = JSON.parse(text);
  const names = new Map(shared.map(({ name, schema }) => [JSON.stringify(schema.properties), name]));
  const named = JSON.stringify(root, (_, part: JsonSchema | null) => {
    const name = part !== root && part?.type === "object" && names.get(JSON.stringify(part.properties));
    return name ? { $ref: `#/components/schemas/${name}`, description: part?.description } : part;
  });
  return JSON.parse(named);
}
