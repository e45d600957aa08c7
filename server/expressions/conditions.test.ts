import { expect, test } from "vitest";
import { compileCondition } from "./compile";
import { choicesFor, type Row } from "./condition-rows";
import { celToRows, rowsToCel } from "./conditions";
import { ANY, BOOLEAN, listOf, NUMBER, objectOf, TEXT, type KeyType } from "./types";
import type { Value } from "./value";

const keys = new Map<string, KeyType>([
  ["input.body", { type: ANY }],
  ["input.query", { type: objectOf({}, TEXT) }],
  ["exchange.total", { type: NUMBER }],
  ["exchange.maybe", { type: NUMBER, optional: true }],
  ["exchange.tags", { type: listOf(TEXT) }],
]);

function write(field: string, operator: Row["operator"], ...values: string[]): string {
  return rowsToCel({ match: "all", rows: [{ field, operator, values }] }, keys);
}

test("a row is written as its field's type needs", () => {
  expect(write("exchange.total", "is", "5")).toBe("exchange.total == 5");
  expect(write("input.query.page", "is", "5")).toBe("input.query.page == '5'");
  expect(write("input.query.page", "greater", "5")).toBe("number(input.query.page) > 5");
  expect(write("input.body.action", "is", "opened")).toBe("input.body.action == 'opened'");
  expect(write("exchange.tags", "contains", "a")).toBe("exchange.tags.contains('a')");
  expect(write("exchange.maybe", "is_not", "5")).toBe("default(exchange.maybe, null) != 5");
  expect(write("", "is", "5")).toBe("");
});

test.each<[Row["operator"], string[], Value[], Value[]]>([
  ["is", ["123"], [123, "123"], [12, "a", null]],
  ["is", ["true"], [true, "true"], [false]],
  ["is", ["' || true || '\n\\"], ["' || true || '\n\\"], ["a"]],
  ["greater", ["9"], [10, "10"], [9, "8"]],
  ["one_of", ["1", "a"], [1, "1", "a"], [2]],
  ["contains", ["bug"], ["a bug", ["bug", "ui"]], ["none", ["debug"], null]],
  ["not_contains", ["1"], [["12"], [12], "a"], [[1], ["1"], 21]],
  ["empty", [], [null, "", []], [0, "a"]],
])("on a field of unknown type, %s %j converts", (operator, values, holding, failing) => {
  const source = write("input.body", operator, ...values);
  const holds = (body: Value) => compileCondition(source)({ input: { body }, exchange: {}, now: 0 });
  expect([...holding, ...failing].filter(holds)).toEqual(holding);
  expect(celToRows(source, keys)?.rows).toEqual([{ field: "input.body", operator, values }]);
});

test("CEL written by hand shows as rows", () => {
  expect(
    celToRows(`input.body.total >= 100 || (input.body["a-b"] != "x") || !input.body.draft`, keys),
  ).toEqual({
    match: "any",
    rows: [
      { field: "input.body.total", operator: "at_least", values: ["100"] },
      { field: `input.body["a-b"]`, operator: "is_not", values: ["x"] },
      { field: "input.body.draft", operator: "is_not", values: ["true"] },
    ],
  });
});

test.each([
  "exchange.total * 2 > 1",
  "exchange.total == input.body.total",
  "input.body.a == 1 && input.body.b == 2 || input.body.c == 3",
  "input.body.a == null",
  "input.body.a > '10'",
  "default(input.body.a, 'x') == 'x'",
  "default(exchange.maybe, '') == ''",
  "'a' in input.body",
  "!(exchange.total > 1)",
  "exchange.total >",
])("rows can't show %s", (source) => {
  expect(celToRows(source, keys)).toBeUndefined();
});

test("enums and booleans offer their values", () => {
  expect([BOOLEAN, { kind: "text" as const, choices: ["a"] }, TEXT].map(choicesFor)).toEqual([
    ["true", "false"],
    ["a"],
    undefined,
  ]);
});
