import type { FuncKeywordDefinition } from "ajv";

function inOrder(_name: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)));
}

/** Ajv's own compares every pair of items, which an ordinary list of a few thousand objects can't afford. */
export const uniqueItems = {
  keyword: "uniqueItems",
  type: "array",
  schemaType: "boolean",
  errors: false,
  error: { message: "must not have two equal items" },
  validate: (wanted: boolean, items: unknown[]) =>
    !wanted || new Set(items.map((item) => JSON.stringify(item, inOrder))).size === items.length,
} satisfies FuncKeywordDefinition;
