import { validateHeaderValue } from "node:http";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJson, stringifyJson } from "./json";
import { renameInExpression, renameInTemplate } from "./rename";
import { compileTemplate } from "./template";
import type { Placement } from "./types";
import type { Value } from "./value";

function render(template: Value, placement: Placement, x: Value = null): Value {
  return compileTemplate(template, placement)({ input: { x }, exchange: {}, now: 0 });
}

test.each<[Value, Placement, Value, Value]>([
  ["{{ input.x }}", "value", [1n << 60n], [1n << 60n]],
  [" {{ input.x }}", "value", 1, " 1"],
  ["{{ input.x }}", "text", { id: 9007199254740993n }, `{"id":9007199254740993}`],
  ["Hi {{ input.x }}!", "text", null, "Hi !"],
  ["", "value", null, ""],
  [{ a: ["{{ input.x }}", 2] }, "text", true, `{"a":[true,2]}`],
  ["a {{ input.x }}", "value", "{{ 1 + 1 }}", "a {{ 1 + 1 }}"],
  [`{{ '}}' + "}}" + '\\'}}' + '''a'}}''' }}`, "value", null, "}}}}'}}a'}}"],
  ["{{{'a': {'b': 1}}}}", "value", null, { a: { b: 1 } }],
  ["{{ '{{' }} it's }}", "value", null, "{{ it's }}"],
  ["https://example.com/{{ input.x }}", "url", "a/b?c#é", "https://example.com/a%2Fb%3Fc%23%C3%A9"],
  ["https://example.com/{{ raw(input.x) }}", "url", "a/b?c", "https://example.com/a/b?c"],
  ["https://example.com/?p=/{{ input.x }}", "url", "..", "https://example.com/?p=/.."],
  ["{{ input.x }}", "url", "https://example.com/a?b=c", "https://example.com/a?b=c"],
  [{ A: "{{ input.x }}", B: 1 }, "headers", "a\r\nSet-Cookie: b", { A: "a Set-Cookie: b", B: "1" }],
  ["{{ input.x }}", "headers", { A: "Я" }, { A: "%D0%AF" }],
  [null, "headers", null, {}],
])("%j as %s", (template, placement, x, expected) => {
  expect(render(template, placement, x)).toEqual(expected);
});

test.each<[Value, Placement, Value, RegExp]>([
  ["Hi {{ input.x", "text", null, /never closed/],
  ["{{ }}", "text", null, /empty/],
  ["Hi {{ input.name }}", "text", null, /`input.name` is missing/],
  ["https://example.com/a/{{ input.x }}/b", "url", "..", /another path/],
  ["https://example.com/a/{{ input.x }}{{ input.x }}", "url", ".", /another path/],
  ["{{ input.x }}", "headers", { "A\r\nB": "c" }, /can't be a header's name/],
  ["{{ input.x }}", "headers", "A: b", /must be an object/],
])("%j as %s is refused", (template, placement, x, message) => {
  expect(() => render(template, placement, x)).toThrow(message);
});

test("a value that a loop keeps wrapping or doubling is stopped", () => {
  for (const template of [
    ["{{ input.x }}"],
    ["{{ input.x }}", "{{ input.x }}"],
    "a{{ input.x }}{{ input.x }}",
  ]) {
    const grow = () =>
      Array.from({ length: 200 }).reduce<Value>((x) => render(template, "value", x), "a".repeat(999));
    expect(grow).toThrow(/limit/);
  }
});

test("a field named __proto__ stays a field", () => {
  expect(stringifyJson(render(parseJson(`{"__proto__":"{{ [1] }}"}`), "value"))).toBe(`{"__proto__":[1]}`);
});

test("no text breaks out of a body, a URL or a header", () => {
  const unit = fc.constantFrom(..."\"'\\\r\n\0&=#?/%+ é😀", "{{", "}}", "\ud800");
  fc.assert(
    fc.property(fc.string({ unit }), (x) => {
      expect(parseJson(stringifyJson(render({ a: "<{{ input.x }}>" }, "value", x)))).toEqual({ a: `<${x}>` });

      const url = new URL(String(render("https://example.com/{{ input.x }}/end?q={{ input.x }}", "url", x)));
      expect(url.pathname.split("/").map(decodeURIComponent)).toEqual(["", x.toWellFormed(), "end"]);
      expect([...url.searchParams]).toEqual([["q", x.toWellFormed()]]);

      const headers = compileTemplate(
        { A: "{{ input.x }}" },
        "headers",
      )({ input: { x }, exchange: {}, now: 0 });
      expect(() => validateHeaderValue("A", headers.A!)).not.toThrow();
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("renaming a key changes its readers and nothing else", () => {
  const source =
    "exchange.a.b + (exchange).a + exchange['a'] + exchange.ab + input.exchange.a + 'exchange.a'";
  expect(renameInExpression(source, "exchange.a", "exchange.total")).toBe(
    "exchange.total.b + (exchange).total + exchange['total'] + exchange.ab + input.exchange.a + 'exchange.a'",
  );
  expect(
    renameInTemplate(
      { k: ["exchange.a {{exchange.a}} {{ ( }} {{ has(exchange.a) }}", 1] },
      "exchange.a",
      "exchange.bb",
    ),
  ).toEqual({ k: ["exchange.a {{exchange.bb}} {{ ( }} {{ has(exchange.bb) }}", 1] });
});
