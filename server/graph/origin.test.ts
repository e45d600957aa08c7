import fc from "fast-check";
import { expect, test } from "vitest";
import { fixedOriginOf, originOf } from "./origin";

test.each([
  ["https://API.example.com:443/a", "https://api.example.com"],
  ["http://example.com:8080?id={{ input.id }}", "http://example.com:8080"],
  ["https://example.com/{{ raw(input.path) }}", "https://example.com"],
  ["https://example.com{{ raw(input.path) }}", undefined],
  ["https://example.com:{{ input.port }}/a", undefined],
  ["https://{{ input.shop }}.example.com/a", undefined],
  ["{{ raw(input.url) }}", undefined],
  ["example.com/a", undefined],
  ["ftp://example.com/a", undefined],
])("the fixed origin of %s is %s", (template, origin) => {
  expect(fixedOriginOf(template)).toBe(origin);
});

test("no value of an expression changes a fixed origin", () => {
  const text = fc
    .array(fc.constantFrom("a", ".com", "/", "\\", "@", ":", "8", "?", "#"), { maxLength: 6 })
    .map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(text, text, (literal, value) => {
      const fixed = fixedOriginOf(`https://${literal}{{ x }}`);
      fc.pre(fixed !== undefined);
      expect(originOf(`https://${literal}${value}`)).toBe(fixed);
    }),
    { seed: 1, numRuns: 300 },
  );
});
