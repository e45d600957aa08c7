import { z } from "zod";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

const described = {
  input: new WeakMap<z.ZodType, JsonSchema>(),
  output: new WeakMap<z.ZodType, JsonSchema>(),
};

/** A use case's input as callers send it, or its output as they get it. */
export function jsonSchemaOf(schema: z.ZodType, io: "input" | "output"): JsonSchema {
  let result = described[io].get(schema);
  if (!result) {
    result = z.toJSONSchema(schema, { io, unrepresentable: "any" });
    delete result.$schema;
    described[io].set(schema, result);
  }
  return result;
}

export function fieldsOf(input: z.ZodType): Map<string, JsonSchema> {
  const fields = Object.entries(jsonSchemaOf(input, "input").properties ?? {});
  return new Map(fields.map(([name, schema]) => [name, typeof schema === "object" ? schema : {}]));
}
