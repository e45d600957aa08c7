import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { answerFormOf } from "./answer-form";

describe("a choice", () => {
  const { read } = answerFormOf({ choices: ["refund", "no refund", "Возврат"] });

  test.each([
    ["refund", "refund"],
    [' "Refund". \n', "refund"],
    ["**NO REFUND**", "no refund"],
    ["```\nrefund\n```", "refund"],
    ['```json\n{"choice": "no refund"}\n```', "no refund"],
    ["<think>Maybe refund?</think>\nno refund", "no refund"],
    ["«возврат»", "Возврат"],
  ])("is read from %j", (answer, value) => expect(read(answer)).toEqual({ value }));

  test.each([
    "exchange",
    "This is not a refund.",
    "refund or no refund",
    '["refund", "no refund"]',
    "refund?",
    "",
    "<think>refund",
  ])("isn't guessed from %j", (answer) =>
    expect(read(answer)).toEqual({ fault: expect.stringContaining("isn't one of") }),
  );

  test("that differs from another only in case must be exact", () => {
    const form = answerFormOf({ choices: ["us", "US"] });
    expect(form.read("US")).toEqual({ value: "US" });
    expect(form.read("Us")).toHaveProperty("fault");
  });
});

describe("a shape", () => {
  const shape = { type: "object", properties: { note: { type: "string" } }, required: ["note"] };
  const { read } = answerFormOf({ shape });

  test("is found whole in a fence or in prose, whatever its text holds", () => {
    const wrappers = fc.constantFrom(
      ["", ""],
      ["```json\n", "\n```"],
      ['Sure, "here" [1]:\n```\n', "\n```\nAnything {else}?"],
    );
    const notes = fc
      .array(fc.constantFrom("a", "{", "}", "[", '"', "\\", "```", "\n", "я"))
      .map((chars) => chars.join(""));
    fc.assert(
      fc.property(notes, wrappers, (note, [before, after]) => {
        expect(read(before + JSON.stringify({ note }) + after)).toEqual({ value: { note } });
      }),
      { seed: 1 },
    );
  });

  test.each([
    ['{"note": 1}', "answer.note"],
    ['Either {"note": "a"} or {"note": "b"}', "several"],
    ['{"rejected": {"note": "a"}, "note": "cut of', "isn't valid JSON"],
    ["I can't help with that.", "isn't valid JSON"],
  ])("is refused in %j", (answer, reason) =>
    expect(read(answer)).toEqual({ fault: expect.stringContaining(reason) }),
  );
});
