import { ExpressionError } from "./error";
import type { Numeric } from "./value";

const MAX_SAFE = BigInt(Number.MAX_SAFE_INTEGER);

/** Every number that leaves an expression is finite, and a bigint only if a double can't hold it. */
export function normalize(value: Numeric): Numeric {
  if (typeof value === "bigint" && value <= MAX_SAFE && value >= -MAX_SAFE) return Number(value);
  if (!Number.isFinite(Number(value))) {
    throw new ExpressionError(
      "bad_value",
      "The result is too large a number.",
      "Check the numbers that go in.",
    );
  }
  return value === 0 ? 0 : value;
}

function isExactInteger(value: Numeric): boolean {
  return typeof value === "bigint" || Number.isSafeInteger(value);
}

/** Works in doubles while they are exact, and goes over to bigints for integers beyond that. */
function operation(
  onDoubles: (a: number, b: number) => number,
  onIntegers: (a: bigint, b: bigint) => Numeric,
) {
  return (a: Numeric, b: Numeric): Numeric => {
    if (typeof a === "number" && typeof b === "number") {
      const result = onDoubles(a, b);
      // Adding zero turns -0 into 0.
      if (Math.abs(result) <= Number.MAX_SAFE_INTEGER) return result + 0;
    }
    if (isExactInteger(a) && isExactInteger(b)) return normalize(onIntegers(BigInt(a), BigInt(b)));
    return normalize(onDoubles(Number(a), Number(b)));
  };
}

export const add = operation(
  (a, b) => a + b,
  (a, b) => a + b,
);
export const subtract = operation(
  (a, b) => a - b,
  (a, b) => a - b,
);
export const multiply = operation(
  (a, b) => a * b,
  (a, b) => a * b,
);
/** The caller refuses a divisor of zero, here and in `remainder`. */
export const divide = operation(
  (a, b) => a / b,
  (a, b) => (a % b === 0n ? a / b : Number(a) / Number(b)),
);
export const remainder = operation(
  (a, b) => a % b,
  (a, b) => a % b,
);

/** The number that a text spells in decimal, if it does. */
export function parseNumber(text: string): Numeric | undefined {
  if (!/^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text) || !Number.isFinite(Number(text)))
    return undefined;
  const number = Number(text);
  const digits = wholeDigitsOf(text);
  return Number.isSafeInteger(number) || !digits ? number + 0 : BigInt(digits);
}

/** The sign and digits of an integer that is written out, also with a fraction of zeros as a decimal column gives. */
export function wholeDigitsOf(text: string): string | undefined {
  return /^([+-]?\d+)(\.0*)?$/.exec(text)?.[1];
}
