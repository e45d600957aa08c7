import { Ajv } from "ajv";
import fc from "fast-check";
import { expect, test } from "vitest";
import { checkExpression } from "./check";
import { inferShape, typeOfShape } from "./shape";
import { describeType, valueFits } from "./type-rules";
import type { Value } from "./value";

function read(shape: Value, path: string): string {
  const { type, faults } = checkExpression(
    `input.body${path}`,
    new Map([["input.body", { type: typeOfShape(shape) }]]),
  );
  return faults[0]?.code ?? describeType(type);
}

function fits(shape: object, value: unknown): boolean {
  return new Ajv({ strict: false, ownProperties: true, validateSchema: false }).validate(shape, value);
}

const order = {
  type: "object",
  properties: { id: { type: "integer" }, note: { type: "string" } },
  required: ["id"],
};
const note = { type: "object", properties: { note: { type: "string" } } };

test.each<[Value, string, string]>([
  [order, ".id", "a number"],
  [order, ".note", "maybe_key"],
  [order, ".other", "unknown_key"],
  [{ ...order, additionalProperties: true }, ".other", "any value"],
  [{ ...order, additionalProperties: { type: "boolean" } }, ".other", "a boolean"],
  [{ type: "object" }, ".other", "any value"],
  [{ properties: order.properties, required: ["id"] }, ".other", "any value"],
  [{ type: ["string", "null"] }, "", "text or null"],
  [{ enum: ["a", "b", null] }, "", "one of 'a', 'b' or null"],
  [{ type: "array", items: { $ref: "#/$defs/order" }, $defs: { order } }, "[0].id", "a number"],
  [{ allOf: [order, { type: "object", required: ["note"] }] }, ".note", "text"],
  [{ allOf: [order, { required: ["note"] }] }, ".note", "text"],
  [
    { anyOf: [order, { ...note, additionalProperties: false }] },
    " == {} ? 0 : default(input.body.id, 0)",
    "a number",
  ],
  [{ anyOf: [order, note] }, " == {} ? 0 : default(input.body.id, 0)", "any value"],
  [{ oneOf: [order, { ...order, required: [] }] }, ".id", "maybe_key"],
  [{ type: "object", properties: { next: { $ref: "#" } }, required: ["next"] }, ".next.next", "any value"],
])("in %j, body%s is %s", (shape, path, expected) => {
  expect(read(shape, path)).toBe(expected);
});

test("references that double at each level end", () => {
  const levels = Array.from({ length: 50 }, (_, level) => {
    const next = { $ref: `#/$defs/${level + 1}` };
    return [level, { type: "object", properties: { a: next, b: next }, required: ["a", "b"] }];
  });
  expect(read({ $ref: "#/$defs/0", $defs: Object.fromEntries(levels) }, ".a.a")).toBe("an object");
});

test("an inferred shape takes plausible later payloads, and still refuses wrong ones", () => {
  const sample: Value = {
    total: 3,
    note: null,
    tags: [],
    meta: {},
    mixed: [1, "a"],
    items: [{ a: 1, b: 2 }, { a: 1 }],
  };
  const shape = inferShape(sample);
  const later = {
    total: 3.5,
    tags: ["a"],
    meta: { a: 1 },
    mixed: [true],
    items: [{ a: 2 }],
    extra: 1,
  };
  expect([later, { ...later, note: { text: "a" } }].map((payload) => fits(shape, payload))).toEqual([
    true,
    true,
  ]);
  expect(fits(shape, { ...later, total: "3" })).toBe(false);
  expect(fits(shape, { ...later, items: [{}] })).toBe(false);
  expect([".items[0].a", ".items[0].b", ".note", ".totl"].map((path) => read(shape, path))).toEqual([
    "a number",
    "maybe_key",
    "maybe_key",
    "unknown_key",
  ]);
});

test("a sample fits its own shape, and that shape's type", () => {
  fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 3 }), (json) => {
      const shape = inferShape(json as Value);
      expect(fits(shape, json)).toBe(true);
      expect(valueFits(json as Value, typeOfShape(shape))).toBe(true);
    }),
    { seed: 1, numRuns: 100 },
  );
});
