import { spend, spendOnText } from "./budget";
import { ExpressionError } from "./error";
import { isNumeric, isObject, kindOf, ownField, type Value, type ValueKind } from "./value";
import { describeValue } from "./wording";

const SCALARS: ValueKind[] = ["text", "number", "boolean"];

/** `123 == '123'` is nearly always a mistake, so it fails instead of being false. */
export function kindsClash(a: ValueKind, b: ValueKind): boolean {
  return a !== b && SCALARS.includes(a) && SCALARS.includes(b);
}

export function valuesClash(a: Value, b: Value): boolean {
  return typeof a !== typeof b && kindsClash(kindOf(a), kindOf(b));
}

export function equals(a: Value, b: Value | undefined): boolean {
  if (typeof a === "string") {
    if (typeof b === "string" && a.length === b.length) spendOnText(a.length);
    return a === b;
  }
  if (a === b) return true;
  if (isNumeric(a)) return isNumeric(b) && a <= b && a >= b;
  if (Array.isArray(a)) {
    if (!Array.isArray(b) || a.length !== b.length) return false;
    spend(a.length);
    return a.every((item, index) => equals(item, b[index]));
  }
  if (!isObject(a) || !isObject(b)) return false;
  const fields = Object.entries(a);
  const count = Object.keys(b).length;
  spend(4 * (fields.length + count));
  return fields.length === count && fields.every(([name, value]) => equals(value, ownField(b, name)));
}

/** Negative, zero or positive. Undefined unless both are numbers or both are text. */
export function order(a: Value, b: Value): number | undefined {
  if (isNumeric(a) && isNumeric(b)) return Number(a > b) - Number(a < b);
  if (typeof a !== "string" || typeof b !== "string") return undefined;
  spendOnText(Math.min(a.length, b.length));
  return Number(a > b) - Number(a < b);
}

/** For sorting, which needs all numbers or all text. */
export function orderItems(a: Value, b: Value): number {
  spend(2);
  const result = order(a, b);
  if (result !== undefined) return result;
  throw new ExpressionError(
    "type_mismatch",
    `Only numbers or texts can be put in order, and this list has ${describeValue(a)} and ${describeValue(b)}.`,
    "Convert the items first, as in `list.map(x, number(x))`.",
  );
}
