import { expect, test } from "vitest";
import type { ValueObject } from "@/server/expressions/value";
import { compileShape } from "./compile";

const line = {
  type: "object",
  properties: {
    id: { type: "integer" },
    "unit/price": { type: "number", minimum: 0 },
    size: { enum: ["S", "L"] },
  },
  required: ["id"],
  additionalProperties: false,
};
const order = compileShape({ type: "object", properties: { lines: { type: "array", items: line } } });

test.each<[ValueObject, string | undefined]>([
  [{ id: 9007199254740993n }, undefined],
  [{}, "body.lines[0].id is missing."],
  [{ id: "1" }, "body.lines[0].id must be of type integer."],
  [{ id: 1, "unit/price": -1 }, 'body.lines[0]["unit/price"] must be >= 0.'],
  [{ id: 1, size: "M" }, 'body.lines[0].size must be one of ["S","L"].'],
  [{ id: 1, extra: 1 }, "body.lines[0].extra isn't allowed."],
])("a misfit is named by its path: %o", (item, misfit) => {
  expect(order({ lines: [item] }, "body")).toBe(misfit);
});

test("a name that every JavaScript object inherits isn't taken as present", () => {
  expect(compileShape({ required: ["constructor"] })({}, "body")).toBe("body.constructor is missing.");
});

test("each pattern is its own, and none can backtrack", () => {
  const check = compileShape({ properties: { a: { pattern: "^(a+)+$" }, b: { pattern: "\\u00fc" } } });
  expect(check({ a: "aaa", b: "Jürgen" }, "body")).toBeUndefined();
  expect(check({ a: `${"a".repeat(100)}!` }, "body")).toContain("body.a must match");
});

function cpuMsOf(work: () => void): number {
  const before = process.cpuUsage();
  work();
  return process.cpuUsage(before).user / 1000;
}

test("a shape built to take forever is stopped, and a flood of calls to it costs no more than a few", () => {
  const $defs: ValueObject = { level60: { type: "number" } };
  for (let level = 0; level < 60; level++) {
    const next = { $ref: `#/$defs/level${level + 1}` };
    $defs[`level${level}`] = { allOf: [next, next] };
  }
  const check = compileShape({ $defs, $ref: "#/$defs/level0" });
  const flood = () => {
    for (let call = 0; call < 200; call++) expect(check(1, "body")).toContain("too long");
  };
  expect(cpuMsOf(flood)).toBeLessThan(2000);
});

test("a value that is too much for a shape doesn't shut out the ordinary ones", () => {
  const anyOf = Array.from({ length: 500 }, (_, index) => ({ required: [`name${index}`] }));
  const check = compileShape({ items: { anyOf } });
  expect(check(Array(200_000).fill({ name499: 1 }), "body")).toContain("too long");
  expect(check([{ name499: 1 }], "body")).toBeUndefined();
});

test("a long list is checked for equal items, whatever the order of their names", () => {
  const check = compileShape({ uniqueItems: true });
  const items = Array.from({ length: 20_000 }, (_, id) => ({ id, size: "S" }));
  expect(check(items, "body")).toBeUndefined();
  expect(check([...items, { size: "S", id: 7 }], "body")).toBe("body must not have two equal items.");
  expect(check([1, "1", [1]], "body")).toBeUndefined();
});

test("a shape may be 100,000 characters long", () => {
  const ofLength = (length: number) => ({ title: "x".repeat(length - '{"title":""}'.length) });
  expect(compileShape(ofLength(100_000))(1, "body")).toBeUndefined();
  expect(() => compileShape(ofLength(100_001))).toThrow("100,000");
});

test("draft 7 and 2020-12 each keep their meaning, and shapes may share an $id", () => {
  const $id = "https://example.com/pair";
  const old = compileShape({
    $schema: "http://json-schema.org/draft-07/schema#",
    $id,
    items: [{ type: "string" }],
  });
  const current = compileShape({ $id, prefixItems: [{ format: "email" }] });
  expect(old([1], "body")).toContain("body[0] must be of type string");
  expect(current(["nobody"], "body")).toContain('format "email"');
});

test.each<ValueObject>([
  { type: "text" },
  { required: "id" },
  { pattern: "(?=a)" },
  { $ref: "https://example.com/other.json" },
  { $async: true },
])("%o doesn't compile", (shape) => {
  expect(() => compileShape(shape)).toThrow();
});
