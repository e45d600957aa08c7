import { describe, expect, test } from "vitest";
import { compileCondition, compileExpression } from "./compile";
import { ExpressionError } from "./error";
import { parseJson, stringifyJson } from "./json";
import type { Scope, Value } from "./value";

const scope: Scope = {
  input: {
    body: parseJson(
      `{"price":3.5,"count":3,"id":9007199254740993,"code":"123","note":null,"tags":["a","b"],
        "odd":{"constructor":1,"__proto__":2,"a.b":3}}`,
    ),
    headers: { "x-a": "1" },
  },
  exchange: { many: Array.from({ length: 10_000 }, (_, index) => index), long: "a".repeat(100_000) },
  now: Date.parse("2030-03-30T12:00:00Z"),
};

function evaluate(source: string): Value {
  return compileExpression(source)(scope);
}

function failureOf(source: string): ExpressionError {
  try {
    evaluate(source);
  } catch (error) {
    if (error instanceof ExpressionError) return error;
    throw error;
  }
  throw new Error(`${source} didn't fail`);
}

test.each<[string, Value]>([
  ["input.body.price * 2", 7],
  ["input.body.count * 2", 6],
  ["7 / 2", 3.5],
  ["7.5 % 2", 1.5],
  ["0 * -1", 0],
  ["input.body.count in [1, 3.0]", true],
  ["false ? 1 : 2.5", 2.5],
  ["size(input.body.tags) == 2", true],
  ["input.body.id + 1", 9007199254740994n],
  ["input.body.id - 9007199254740990", 3],
  ["input.body.id == 9007199254740992", false],
  ["input.body.id > 1.5", true],
  ["input.body.id * 2 / 2", 9007199254740993n],
  ["-input.body.id", -9007199254740993n],
  ["9007199254740991 + 2", 9007199254740993n],
  ["100000000000000000000 == 1e20", true],
  ["number('9007199254740993')", 9007199254740993n],
  ["string(input.body.id)", "9007199254740993"],
  ["sum([input.body.id, 2])", 9007199254740995n],
  ["[round(-2.5), round(1.45, 1), round(-0.2), round(1e-7, 2)]", [-3, 1.5, 0, 0]],
  ["fixed(input.body.id, 2)", "9007199254740993.00"],
  ["double('2.5') + size('AB'.lowerAscii())", 4.5],
  ["has(input.body.a.b.c)", false],
  ["has(input.body.note.a) || has(input.body.code.length) || has(input.body.tags.length)", false],
  ["has(input.body.note)", true],
  ["has(input.headers['x-a']) && !has(input.headers['x-b']) && 'x-a' in input.headers", true],
  ["has(input.body.constructor) || 'toString' in input.body", false],
  ["input.body.odd.constructor + input.body.odd['__proto__'] + input.body.odd['a.b']", 6],
  [
    "[default(input.body.note, 1), default(input.body.tags[5], 2), default('', 3), default(0, 4)]",
    [1, 2, "", 0],
  ],
  ["[input.body.note, '', [], {}, 0, false].map(x, isEmpty(x))", [true, true, true, true, false, false]],
  ["input.body.note == 'a' || input.body.note == 1", false],
  ["input.body.tags[-1]", "b"],
  ["{'a': [1], 'b': null} == {'b': null, 'a': [1.0]}", true],
  ["[[1, 2], [3]].map(row, row.map(n, n * size(row)))", [[2, 4], [3]]],
  ["[1, 2, 3].map(n, n > 1, n * 2)", [4, 6]],
  ["input.headers.map(name, name)", ["x-a"]],
  ["[size('a😀'), substring('😀😀a', 1, 2)]", [2, "😀"]],
  ["replace('a.b', '.', '$&')", "a$&b"],
  ["replacePattern('a😀b', r'(x)?b', '[$1$$]')", "a😀[$]"],
  ["match('abc', r'\\d')", null],
  ["fromBase64(toBase64('Jürgen 😀'))", "Jürgen 😀"],
  ["now()", "2030-03-30T12:00:00.000Z"],
  ["date(86400)", "1970-01-02T00:00:00.000Z"],
  ["date('2030-01-01T09:00:00+0530')", "2030-01-01T03:30:00.000Z"],
  ["addTime(now(), 1, 'day', 'Europe/Berlin')", "2030-03-31T11:00:00.000Z"],
  ["addTime(now(), 24, 'hours', 'Europe/Berlin')", "2030-03-31T12:00:00.000Z"],
  ["addTime('2028-02-29', -1, 'year')", "2027-02-28T00:00:00.000Z"],
  ["date('2030-03-31 02:30', 'Europe/Berlin')", "2030-03-31T01:30:00.000Z"],
  ["date('2030-10-27 02:30', 'Europe/Berlin')", "2030-10-27T00:30:00.000Z"],
  ["formatDate(now(), 'dddd [at] h:mm A Z', 'America/St_Johns')", "Saturday at 9:30 AM -02:30"],
])("%s", (source, expected) => {
  expect(evaluate(source)).toEqual(expected);
});

test("a field named __proto__ stays a field", () => {
  expect(stringifyJson(evaluate("merge({'__proto__': {'a': 1}}, {})"))).toBe(`{"__proto__":{"a":1}}`);
});

describe("fails, with the cause and the fix", () => {
  test.each([
    ["input.body.prise", "missing_key", /`input.body.prise` is missing.*`price`, `count`.*mean `price`/],
    ["exchange.total", "missing_key", /key `exchange.total` is missing/],
    ["input.headers['x-b']", "missing_key", /`input.headers\['x-b'\]` is missing/],
    ["input.body.note.a", "type_mismatch", /`input.body.note` is null/],
    ["input.body.tags[2]", "bad_value", /size is 2/],
    ["input.body.code == 123", "type_mismatch", /`number\(input.body.code\)`/],
    ["input.body.code > 100", "type_mismatch", /`number\(input.body.code\)`/],
    ["input.body.code in [1, 123]", "type_mismatch", /`number\(input.body.code\)`/],
    ["'n' + input.body.count", "type_mismatch", /`string\(input.body.count\)`/],
    ["input.body.note + 1", "type_mismatch", /default\(input.body.note/],
    ["input.body.code && true", "type_mismatch", /needs a boolean/],
    ["trim(input.body.count)", "type_mismatch", /`trim` needs text/],
    ["sum(input.body.tags)", "type_mismatch", /a list of numbers/],
    ["1 / (input.body.count - 3)", "bad_value", /divides by zero/],
    ["input.body.id % 0", "bad_value", /divides by zero/],
    ["1e308 * 10", "bad_value", /too large/],
    ["number('')", "bad_value", /isn't a number/],
    ["number('Infinity')", "bad_value", /isn't a number/],
    ["date('2030-02-30')", "bad_value", /isn't a date/],
    ["date(1893456000000)", "bad_value", /divide milliseconds/],
    ["addTime(now(), 1e30, 'months')", "bad_value", /outside the years/],
    ["formatDate(now(), 'H', 'Mars/Base')", "bad_value", /no time zone/],
    ["matches('a', '(?=a)')", "bad_value", /RE2/],
    ["fromJson('{')", "bad_value", /line 1, column 2/],
    ["input.body.count = 3", "bad_expression", /Compare with `==`/],
    ["true and false", "bad_expression", /Write `&&`/],
    ["{{ input.body }}", "bad_expression", /Remove the `\{\{`/],
    ["(1 + ", "bad_expression", /ends too early/],
    ["'a'.toLowerCase()", "bad_expression", /mean `lower`/],
    ["round()", "bad_expression", /round\(number, digits\?\)/],
    ["[1].map(x, [2].map(x, x))", "bad_expression", /already in use/],
    ["constructor('a')", "bad_expression", /no function/],
  ])("%s", (source, code, message) => {
    expect(failureOf(source)).toMatchObject({ code, message: expect.stringMatching(message) });
  });
});

test("a condition must be a boolean", () => {
  expect(compileCondition("input.body.count > 2")(scope)).toBe(true);
  expect(() => compileCondition("input.body.count")(scope)).toThrow(
    /is a number, and a condition needs a boolean/,
  );
});

describe("is bounded", () => {
  test.each([
    ["loops in loops", "exchange.many.all(a, exchange.many.all(b, true))"],
    ["a search in a loop", "exchange.many.all(a, !(-1 in exchange.many))"],
    ["a text that doubles", `['aa']${".map(x, x + x)".repeat(40)}`],
    ["a list that doubles by sharing", `[1]${".map(x, [x, x])".repeat(60)}`],
    ["the same, as JSON", `size(toJson([1]${".map(x, [x, x])".repeat(60)}))`],
    ["the same, compared", `[1]${".map(x, [x, x])".repeat(60)} == [1]${".map(x, [x, x])".repeat(60)}`],
    ["a replacement that squares", "replace(exchange.long, 'a', exchange.long)"],
    ["a new pattern for each item", "exchange.many.map(n, matches('a', string(n)))"],
    ["a large pattern on a long text", "matches(exchange.long, '(a?){900}b')"],
    ["many short searches", "exchange.many.map(n, matchAll(substring(exchange.long, 0, 900), 'a*b|a'))"],
    ["searches that each read to the end", "matchAll(exchange.long, 'a*b|a')"],
  ])("%s", (_name, source) => {
    expect(failureOf(source).code).toBe("expression_limit");
    expect(evaluate("sum(exchange.many.filter(n, n < 100).map(n, n * 2))")).toBe(9900);
  });

  test("a pattern that would backtrack just answers", () => {
    expect(evaluate("matches(substring(exchange.long, 0, 5000) + '!', '^(a+)+$')")).toBe(false);
  });

  test("an integer can't grow without end", () => {
    expect(failureOf(`[3]${".map(x, x * x)".repeat(60)}`).code).toBe("bad_value");
  });

  test.each(["(".repeat(4000), "!".repeat(9990) + "true", "1" + "+1".repeat(4000), "1".repeat(20_000)])(
    "source that is too long or deep is refused (%#)",
    (source) => {
      expect(failureOf(source).code).toBe("bad_expression");
    },
  );
});
