import { expect, test } from "vitest";
import { encodeBody } from "./encode-body";

test("with no content type, text goes as text and the rest as JSON", () => {
  expect(encodeBody('say "hi"', undefined)).toEqual({
    text: 'say "hi"',
    contentType: "text/plain; charset=utf-8",
  });
  expect(encodeBody([9007199254740993n], undefined)).toEqual({
    text: "[9007199254740993]",
    contentType: "application/json",
  });
});

test("a JSON content type makes valid JSON of text too, unless text is chosen", () => {
  expect(encodeBody('say "hi"', "application/ld+json").text).toBe('"say \\"hi\\""');
  expect(encodeBody('{"a":1}', "application/json", "text")).toEqual({
    text: '{"a":1}',
    contentType: "application/json",
  });
});

test("a form repeats a list's name, and names what is nested with brackets", () => {
  const { text } = encodeBody(
    { a: [1, 2], name: "J&ü", none: null, items: [{ price: 5 }] },
    undefined,
    "form",
  );
  expect(text).toBe("a=1&a=2&name=J%26%C3%BC&none=&items%5B0%5D%5Bprice%5D=5");
});
