import { spend } from "../budget";
import { add, normalize, subtract } from "../numbers";
import { NUMBER, TEXT } from "../types";
import type { Numeric } from "../value";
import { badValue, defineFunction, listWith, number, optional } from "./define";

const MAX_DIGITS = 15;

function digitsOf(digits: Numeric): number {
  if (typeof digits === "number" && Number.isInteger(digits) && digits >= 0 && digits <= MAX_DIGITS)
    return digits;
  throw badValue(
    `A number can't be rounded to ${digits} digits.`,
    `Use a whole number from 0 to ${MAX_DIGITS}.`,
  );
}

/** Moves the point in the number's decimal spelling: 1.005 * 100 is 100.49999…, and would round down. */
function shift(value: number, places: number): number {
  const [mantissa, exponent] = value.toExponential().split("e");
  return Number(`${mantissa}e${Number(exponent) + places}`);
}

function round(value: Numeric, digits: number): Numeric {
  if (typeof value === "bigint" || Number.isInteger(value)) return value;
  spend(30);
  return normalize(Math.sign(value) * shift(Math.round(shift(Math.abs(value), digits)), -digits));
}

export function toWhole(value: Numeric, method: (value: number) => number): Numeric {
  return typeof value === "bigint" ? value : normalize(method(value));
}

export const MATH_FUNCTIONS = [
  defineFunction({
    signature: "sum(list)",
    summary: "The total of some numbers; 0 for none.",
    example: "sum([1, 2, 3.5])",
    takes: [listWith(number)],
    returns: NUMBER,
    run: ([items]) => items.reduce(add, 0),
  }),
  defineFunction({
    signature: "round(number, digits?)",
    summary: "The nearest number with this many decimals. A half rounds away from zero.",
    example: "round(1.005, 2)",
    takes: [number, optional(number)],
    returns: NUMBER,
    run: ([value, digits = 0]) => round(value, digitsOf(digits)),
  }),
  defineFunction({
    signature: "floor(number)",
    summary: "The number rounded down.",
    example: "floor(7 / 2)",
    takes: [number],
    returns: NUMBER,
    run: ([value]) => toWhole(value, Math.floor),
  }),
  defineFunction({
    signature: "ceil(number)",
    summary: "The number rounded up.",
    example: "ceil(7 / 2)",
    takes: [number],
    returns: NUMBER,
    run: ([value]) => toWhole(value, Math.ceil),
  }),
  defineFunction({
    signature: "abs(number)",
    summary: "The number without its sign.",
    example: "abs(-4)",
    takes: [number],
    returns: NUMBER,
    run: ([value]) => (value < 0 ? subtract(0, value) : value),
  }),
  defineFunction({
    signature: "fixed(number, digits)",
    summary: "The number as text with exactly this many decimals, as for a price.",
    example: "fixed(12.5, 2)",
    takes: [number, number],
    returns: TEXT,
    run([value, wanted]) {
      const digits = digitsOf(wanted);
      const rounded = round(value, digits);
      return typeof rounded === "number"
        ? rounded.toFixed(digits)
        : `${rounded}${(0).toFixed(digits).slice(1)}`;
    },
  }),
];
