import fc from "fast-check";
import { expect, test } from "vitest";
import { StepFailure } from "../../failure";
import { placeArguments } from "./place-arguments";

const parameters = { type: "object", properties: { id: {}, tag: {}, customer: {} } };
const get = (url: string) => ({ url, method: "GET", parameters });

test("arguments go into their slots, and the rest into the query, but never over a fixed value", () => {
  const input = { id: "a/b", tag: ["x y", 9007199254740993n], customer: "other", undeclared: 1 };
  expect(placeArguments(get("https://example.com/orders/{id}?customer=7"), input).url).toBe(
    "https://example.com/orders/a%2Fb?customer=7&tag=x%20y&tag=9007199254740993",
  );
  const post = { ...get("https://example.com/{id}"), method: "POST", body: { customer: 7 } };
  expect(placeArguments(post, input).body).toEqual({ tag: input.tag, customer: 7 });
});

test.each(["https://{id}/orders", "https://example.com{id}", "https://example.com:{id}/", "{id}"])(
  "%s is refused, since the model would choose the host",
  (url) => expect(() => placeArguments(get(url), { id: "1" })).toThrow("spell out its scheme and host"),
);

test("no argument leaves its segment", () => {
  const texts = fc.array(
    fc.constantFrom(".", "/", "\\", "?", "#", "@", "%2e", "a", "\ud800", "{tag}", "\n"),
    { maxLength: 5 },
  );
  fc.assert(
    fc.property(texts, (chars) => {
      const id = chars.join("");
      const place = () => placeArguments(get("https://example.com/orders/{id}/lines"), { id });
      if (["", ".", ".."].includes(id)) return void expect(place).toThrow(StepFailure);
      const { origin, pathname, search } = new URL(place().url);
      expect([origin, search, ...pathname.split("/").map(decodeURIComponent)]).toEqual([
        ...["https://example.com", "", "", "orders"],
        id.toWellFormed(),
        "lines",
      ]);
    }),
    { seed: 1, numRuns: 500 },
  );
});
