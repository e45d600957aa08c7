import { describe, expect, test } from "vitest";
import { checkExpression, checkTemplate } from "./check";
import { keyOfFact } from "./checker/facts";
import { describeType, unionOf } from "./type-rules";
import {
  ANY,
  BOOLEAN,
  listOf,
  NULL,
  NUMBER,
  objectOf,
  PROMPT,
  TEXT,
  type KeyType,
  type ValueType,
} from "./types";

const item: ValueType = {
  kind: "object",
  fields: { sku: { type: TEXT }, price: { type: NUMBER, optional: true } },
};
const keys = new Map<string, KeyType>([
  [
    "input.body",
    { type: objectOf({ items: listOf(item), owner: unionOf([objectOf({ name: TEXT }), NULL]) }) },
  ],
  ["input.headers", { type: objectOf({}, TEXT) }],
  ["exchange.total", { type: NUMBER }],
  ["exchange.answer", { type: ANY }],
  ["exchange.intent", { type: { kind: "text", choices: ["refund", "order"] } }],
  ["exchange.coupon", { type: TEXT, optional: true }],
  ["exchange.id", { type: unionOf([TEXT, NUMBER]) }],
  ["exchange.role", { type: PROMPT }],
]);

test.each([
  ["exchange.total / 2", "a number"],
  ["exchange.answer.a[0].b", "any value"],
  ["input.headers['x-a']", "text"],
  ["has(exchange.coupon) && exchange.coupon == 'a'", "a boolean"],
  ["!has(exchange.coupon) || exchange.coupon == 'a'", "a boolean"],
  ["!(exchange.total > 1 || isEmpty(exchange.coupon)) ? exchange.coupon : null", "text or null"],
  ["'coupon' in exchange ? exchange['coupon'] : ''", "text"],
  ["default(input.body.owner.name, '')", "text"],
  ["input.body.owner != null ? input.body.owner.name : ''", "text"],
  ["has(input.body.owner.name) && input.body.owner.name == ''", "a boolean"],
  ["has(input.body.items[0].price) ? input.body.items[0].price : 0", "a number"],
  ["input.body.items.filter(i, has(i.price)).map(j, j.price)", "a list of numbers"],
  ["type(exchange.id) == 'text' ? size(exchange.id) : exchange.id + 1", "a number"],
  ["exchange.total > 1 ? 'large' : 'small'", "one of 'large', 'small'"],
  ["{'refund': 1, 'order': 2}[exchange.intent]", "a number"],
  ["default({'a': 1}[input.headers.a], 0)", "a number"],
  ["merge({'a': 1}, {'b': ''}).b", "text"],
  ["[] + [1]", "a list of numbers"],
  ["exchange.role", "a prompt"],
  ["exchange.role + ''", "text"],
])("%s is %s", (source, described) => {
  const { type, faults } = checkExpression(source, keys);
  expect(faults).toEqual([]);
  expect(describeType(type)).toBe(described);
});

test.each([
  ["exchange.totl > 1", "unknown_key", "`exchange.total`"],
  ["input.total", "unknown_key", "`exchange.total`"],
  ["total", "unknown_key", "`exchange.total`"],
  ["input.items", "unknown_key", "`input.body.items`"],
  ["has(exchange.deleted)", "unknown_key", "Produce it"],
  ["input.body.items.map(i, i.skus)", "unknown_key", "`i.sku`"],
  ["input.body.constructor", "unknown_key", "`items`, `owner`"],
  ["exchange.coupon", "maybe_key", "has(exchange.coupon)"],
  ["has(exchange.coupon) || exchange.coupon == 'a'", "maybe_key", "has("],
  ["exchange.coupon == 'a' && has(exchange.coupon)", "maybe_key", "has("],
  ["has(exchange.coupon) ? '' : exchange.coupon", "maybe_key", "has("],
  ["default(trim(exchange.coupon), '')", "maybe_key", "has("],
  ["input.body.items.map(i, i.price)", "maybe_key", "default(i.price"],
  ["{'refund': 1}[exchange.intent]", "maybe_key", "default("],
  ["input.body.owner.name", "type_mismatch", "has(input.body.owner.name)"],
  ["input.headers.a == 1", "type_mismatch", "number(input.headers.a)"],
  ["exchange.id > 1", "type_mismatch", "number(exchange.id)"],
  ["exchange.total in ['1']", "type_mismatch", "string(exchange.total)"],
  ["exchange.intent == 'refnud'", "type_mismatch", "'refund'"],
  ["exchange.intent in ['order', 'other thing']", "type_mismatch", "one of those"],
  ["exchange.intent.map(x, x)", "type_mismatch", "split("],
  ["exchange.total ? 1 : 2", "type_mismatch", "Compare it"],
  ["trim(match('a', 'b'))", "type_mismatch", "default("],
  ["matches('a', '(')", "bad_expression", "RE2"],
  ["datePart(now(), 'hour', 'Berlin')", "bad_expression", "Europe/Berlin"],
  ["addTime(now(), 1, 'fortnight')", "bad_expression", "'week'"],
  ["exchange.total / 0", "bad_expression", "another number"],
  ["exchange.total >", "bad_expression", "Finish it"],
])("%s has one fault, %s", (source, code, fix) => {
  expect(checkExpression(source, keys).faults).toMatchObject([{ code, fix: expect.stringContaining(fix) }]);
});

test("a fault says which key, and where in its string", () => {
  expect(checkTemplate({ a: "Hi {{ trim(exchange.name) }}" }, "value", keys).faults).toMatchObject([
    { key: "exchange.name", from: 11, to: 24 },
  ]);
});

test("what a condition proves holds in the nodes below it", () => {
  const { presentIfTrue, presentIfFalse } = checkExpression(
    "!has(exchange.coupon) || input.body.owner == null",
    keys,
  );
  expect(presentIfTrue).toEqual([]);
  const below = new Map(
    [...keys].map(([key, type]) => [
      key,
      { ...type, present: presentIfFalse.filter((fact) => keyOfFact(fact) === key) },
    ]),
  );
  expect(checkExpression("exchange.coupon + input.body.owner.name", below).faults).toEqual([]);
});

test("what depends on a computed index isn't passed on, since a later node may change it", () => {
  const { presentIfTrue } = checkExpression("has(input.headers[exchange.intent])", keys);
  expect(presentIfTrue).toEqual(["input.headers", "input.headers != null"]);
});

describe("the type that a field expects", () => {
  test.each<[string, ValueType, number]>([
    ["{{ exchange.role }}", PROMPT, 0],
    ["Be brief. {{ exchange.role }}", PROMPT, 1],
    ["{{ exchange.intent }}", PROMPT, 1],
    ["{{ exchange.answer }}", PROMPT, 1],
    ["{{ exchange.role }}", TEXT, 0],
    ["{{ exchange.answer }}", listOf(ANY), 0],
    ["{{ exchange.intent }}", listOf(ANY), 1],
    ["{{ exchange.total }}", BOOLEAN, 1],
    ["a", { kind: "text", choices: ["a"] }, 0],
    ["b", { kind: "text", choices: ["a"] }, 1],
  ])("%s as %j", (template, expects, count) => {
    expect(checkTemplate(template, "value", keys, expects).faults).toHaveLength(count);
  });
});

test("a URL can't begin with an encoded value", () => {
  const faultsOf = (url: string) => checkTemplate(url, "url", keys).faults;
  expect(faultsOf("{{ exchange.answer }}/orders")).toMatchObject([{ fix: "Write `raw(exchange.answer)`." }]);
  expect(["{{ raw(exchange.answer) }}/orders", "{{ exchange.answer }}"].flatMap(faultsOf)).toEqual([]);
});

test("headers are an object with valid names", () => {
  expect(checkTemplate({ "X-A": "{{ exchange.total }}" }, "headers", keys).faults).toEqual([]);
  expect(checkTemplate({ "X A": "b" }, "headers", keys).faults).toHaveLength(1);
  expect(checkTemplate("{{ exchange.total }}", "headers", keys).faults).toHaveLength(1);
});

test("types that double at each step don't make checking endless", () => {
  const doubling = ".map(x, {'a': x, 'b': x})".repeat(80);
  expect(checkExpression(`true ? [1]${doubling} : ['a']${doubling}`, keys).faults).toEqual([]);
});
