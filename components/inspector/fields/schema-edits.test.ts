import { expect, test } from "vitest";
import {
  propertiesOf,
  schemaTypeOf,
  withChoices,
  withNullable,
  withProperties,
  withType,
  withExample,
} from "./schema-edits";

test("a renamed field stays required, and keywords that the list doesn't show are kept", () => {
  const id = { type: "string", pattern: "^A" };
  const schema = {
    type: "object",
    additionalProperties: false,
    properties: { id },
    required: ["id", "unlisted"],
  };
  expect(withProperties(schema, { sku: propertiesOf(schema).id! })).toEqual({
    ...schema,
    properties: { sku: id },
    required: ["sku", "unlisted"],
  });
});

test("a new type drops the old one's keywords, and still allows null", () => {
  expect(withType({ type: ["string", "null"], enum: ["a", null], description: "Id" }, "number")).toEqual({
    type: ["number", "null"],
    description: "Id",
  });
});

test("allowed values include null just while the field may be null", () => {
  const nullable = withNullable(withChoices({ type: "string" }, ["a"]), true);
  expect(nullable).toEqual({ type: ["string", "null"], enum: ["a", null] });
  expect(withNullable(nullable, false)).toEqual({ type: "string", enum: ["a"] });
});

test("a schema that the list can't say has no type in it", () => {
  expect(schemaTypeOf({})).toBe("any");
  expect(schemaTypeOf({ type: ["null", "integer"] })).toBe("integer");
  expect(schemaTypeOf({ type: ["string", "number"] })).toBeUndefined();
  expect(schemaTypeOf({ oneOf: [{ type: "string" }] })).toBeUndefined();
});

test("a sample is kept as the shape's example, unless the shape could then not be saved", () => {
  expect(withExample({ type: "string" }, "Hello")).toEqual({ type: "string", examples: ["Hello"] });
  expect(withExample({ examples: ["First"] }, "Second")).toEqual({ examples: ["First"] });
  expect(withExample({ type: "string" }, "x".repeat(100_000))).toEqual({ type: "string" });
});
