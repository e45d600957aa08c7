import { CompletionContext } from "@codemirror/autocomplete";
import { EditorState } from "@codemirror/state";
import { expect, test } from "vitest";
import { ANY, type FieldType, listOf, NUMBER, objectOf, TEXT } from "@/server/expressions/types";
import { completeIn } from "./completions";
import type { Syntax } from "./sources";

const keys = new Map<string, FieldType>([
  ["input.body", { type: ANY }],
  ["input.headers", { type: objectOf({}, TEXT) }],
  ["exchange.order", { type: objectOf({ total: NUMBER, lines: listOf(objectOf({ sku: TEXT })) }) }],
  ["exchange.note", { type: TEXT, optional: true }],
]);
const input = { body: { user: { age: 30 } }, headers: { "x-event": "push" } };
const scope = { keys, values: { input, exchange: { order: { total: 1, undeclared: 2 } }, now: 0 } };

function offered(doc: string, syntax: Syntax = "expression") {
  const context = new CompletionContext(EditorState.create({ doc }), doc.length, false);
  return completeIn(scope, syntax, context)?.options.map(({ label, detail }) => `${label}: ${detail}`);
}

test("a dot offers the keys or the declared fields, with their types", () => {
  expect(offered("exchange.")).toEqual(["note: text, optional", "order: object"]);
  expect(offered("1 + exchange.order.to")).toEqual(["total: number", "lines: list of objects"]);
  expect(offered("exchange.order.lines[3].")).toEqual(["sku: text"]);
});

test("where the type is open, the last run's paths are offered", () => {
  expect(offered("input.body.user.")).toEqual(["age: number"]);
  expect(offered("input.headers.")).toEqual(["x-event: text"]);
});

test("a bare word offers whole paths and functions", () => {
  expect(offered("ag")).toEqual(expect.arrayContaining(["input.body.user.age: number", "has: (path)"]));
});

test("nothing is offered in quotes, in a number, or outside a template's braces", () => {
  expect(offered("input.body.a == 'exchange.")).toBeUndefined();
  expect(offered("1.")).toBeUndefined();
  expect(offered("Hi exchange.", "template")).toBeUndefined();
  expect(offered("It's {{ exchange.", "template")).toHaveLength(2);
});
