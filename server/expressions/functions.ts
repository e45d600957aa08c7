import { COLLECTION_FUNCTIONS } from "./functions/collections";
import { CONVERSION_FUNCTIONS } from "./functions/conversions";
import { DATE_FUNCTIONS } from "./functions/dates";
import type { Builtin, FunctionDoc } from "./functions/define";
import { MATH_FUNCTIONS } from "./functions/math";
import { PATTERN_FUNCTIONS } from "./functions/patterns";
import { TEXT_FUNCTIONS } from "./functions/text";
import { ownField } from "./value";

const builtins = [
  ...TEXT_FUNCTIONS,
  ...PATTERN_FUNCTIONS,
  ...COLLECTION_FUNCTIONS,
  ...MATH_FUNCTIONS,
  ...CONVERSION_FUNCTIONS,
  ...DATE_FUNCTIONS,
];

/** Standard CEL's names for the same functions. */
const ALIASES: Record<string, string> = {
  double: "number",
  lowerAscii: "lower",
  upperAscii: "upper",
  timestamp: "date",
};

const byName = new Map(builtins.map((builtin) => [builtin.name, builtin]));

export function findBuiltin(name: string): Builtin | undefined {
  return byName.get(ownField(ALIASES, name) ?? name);
}

/** These look like functions, and are forms of the language: they don't just evaluate their arguments. */
const forms: FunctionDoc[] = [
  {
    name: "has",
    signature: "has(path)",
    summary: "Whether the key or field is there. False if any part of the path is missing.",
    example: "has(input.body.coupon.code)",
  },
  {
    name: "default",
    signature: "default(path, fallback)",
    summary: "The value, or the fallback where it is missing or null.",
    example: "default(input.body.coupon.code, 'none')",
  },
  {
    name: "isEmpty",
    signature: "isEmpty(path)",
    summary: "Whether the value is missing, null, '', [] or {}.",
    example: "isEmpty(input.body.coupon)",
  },
  {
    name: "map",
    signature: "map(list, item, result)",
    summary: "A result for each item.",
    example: "[1, 2].map(n, n * 10)",
  },
  {
    name: "filter",
    signature: "filter(list, item, condition)",
    summary: "The items for which the condition holds.",
    example: "[1, 2, 3].filter(n, n > 1)",
  },
  {
    name: "exists",
    signature: "exists(list, item, condition)",
    summary: "Whether the condition holds for some item.",
    example: "[1, 2].exists(n, n > 1)",
  },
  {
    name: "exists_one",
    signature: "exists_one(list, item, condition)",
    summary: "Whether the condition holds for exactly one item.",
    example: "[1, 2].exists_one(n, n > 0)",
  },
  {
    name: "all",
    signature: "all(list, item, condition)",
    summary: "Whether the condition holds for every item.",
    example: "[1, 2].all(n, n > 0)",
  },
  {
    name: "sortBy",
    signature: "sortBy(list, item, rank)",
    summary: "The items in rising order of a number or a text.",
    example: "['pen', 'a', 'to'].sortBy(word, size(word))",
  },
];

/** Everything that can be called, for completion. `f(x, y)` may also be written `x.f(y)`. */
export const FUNCTION_DOCS: readonly FunctionDoc[] = [...forms, ...builtins];
