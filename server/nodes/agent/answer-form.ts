import { stringifyJson } from "@/server/expressions/json";
import { typeOfShape } from "@/server/expressions/shape";
import { placeholderOf } from "@/server/expressions/type-rules";
import { isObject, type Value, type ValueObject } from "@/server/expressions/value";
import { sameValue } from "@/server/graph/same-value";
import { compileShape } from "@/server/shapes/compile";
import { findJson, readJson } from "./find-json";

/** `fault` is a sentence, read by the model when it is asked again and by the builder when the step fails. */
export type Reading = { value: Value } | { fault: string };

/** What an agent's answer has to be. */
export interface AnswerForm {
  /** What the model is told. Plain text needs no telling. */
  instruction?: string;
  read(answer: string): Reading;
  placeholder: Value;
}

export function answerFormOf({ shape, choices }: { shape?: ValueObject; choices?: string[] }): AnswerForm {
  if (shape) return shapeForm(shape);
  return choices?.length ? choiceForm(choices) : textForm;
}

const textForm: AnswerForm = {
  read(answer) {
    const value = withoutThoughts(answer);
    return value === "" ? { fault: "The answer is empty." } : { value };
  },
  placeholder: "(the agent's answer)",
};

function choiceForm(choices: string[]): AnswerForm {
  const offered = choices.map((choice) => stringifyJson(choice)).join(", ");
  return {
    instruction: `Answer with exactly one of these choices, and nothing else: ${offered}.`,
    read(answer) {
      const value = choiceIn(unfenced(withoutThoughts(answer)), choices);
      return value === undefined ? { fault: `The answer isn't one of ${offered}.` } : { value };
    },
    placeholder: choices[0] ?? "",
  };
}

/** A choice that a sentence only mentions doesn't count: "this is not a refund" must not take that route. */
function choiceIn(answer: string, choices: string[]): string | undefined {
  if (choices.includes(answer)) return answer;
  const said = soleText(readJson(answer)) ?? answer;
  if (choices.includes(said)) return said;
  const alike = choices.filter((choice) => bare(choice) === bare(said));
  return alike.length === 1 && bare(said) !== "" ? alike[0] : undefined;
}

/** The text in `"refund"`, `["refund"]` or `{"choice": "refund"}`. */
function soleText(value: Value | undefined): string | undefined {
  const [only, ...others] = isObject(value) ? Object.values(value) : [value].flat();
  return typeof only === "string" && others.length === 0 ? only : undefined;
}

const DECORATION = /[\s"'`*_.!«»“”]/;

function bare(text: string): string {
  const chars = [...text.normalize().toLowerCase()];
  const isKept = (char: string) => !DECORATION.test(char);
  return chars.slice(Math.max(chars.findIndex(isKept), 0), chars.findLastIndex(isKept) + 1).join("");
}

function shapeForm(shape: ValueObject): AnswerForm {
  const check = compileShape(shape);
  return {
    instruction: `Answer with one JSON value that fits this JSON Schema, and nothing else:\n${stringifyJson(shape)}`,
    read(answer) {
      const text = withoutThoughts(answer);
      const whole = readJson(unfenced(text));
      const candidates = whole === undefined ? findJson(text) : [whole];
      const [value, ...others] = candidates.filter((candidate) => !check(candidate, "answer"));
      if (value === undefined) {
        const misfit = candidates.map((candidate) => check(candidate, "answer")).at(-1);
        return { fault: misfit ?? "The answer isn't valid JSON." };
      }
      const isClear = others.every((other) => sameValue(other, value));
      return isClear ? { value } : { fault: "The answer holds several different JSON values." };
    },
    placeholder: placeholderOf(typeOfShape(shape)),
  };
}

/** Open models often begin by thinking aloud between these tags. */
function withoutThoughts(answer: string): string {
  return answer
    .trimStart()
    .replace(/^<think>[^]*?(<\/think>|$)/, "")
    .trim();
}

function unfenced(text: string): string {
  return /^```(?:[\w-]*\r?\n)?([^]*)```$/.exec(text)?.[1]?.trim() ?? text;
}
