import { expect, test } from "vitest";
import { readJson } from "./read-json";

test("a fault has the offset of the character that is wrong", () => {
  const text = '{\n  "a": 1,\n  b: 2\n}';
  expect(readJson(text).fault).toEqual({ at: text.indexOf("b"), message: expect.stringContaining("line 3") });
});

test("blank text has neither a value nor a fault", () => {
  expect(readJson(" \n")).toEqual({ value: undefined });
});
