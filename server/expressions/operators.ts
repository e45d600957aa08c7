import { spend, spendOnText } from "./budget";
import { equals, order, valuesClash } from "./compare";
import { ExpressionError } from "./error";
import { add, divide, multiply, remainder, subtract } from "./numbers";
import type { ExpressionOf, Operator } from "./syntax";
import { isNumeric, isObject, kindOf, type Numeric, type Value } from "./value";
import { code, describeValue, operandsFix } from "./wording";

type Binary = ExpressionOf<"binary">;
type Operation = (left: Value, right: Value, at: Binary) => Value;

function mismatch(left: Value, right: Value, at: Binary, rightSource = at.right.source): ExpressionError {
  return new ExpressionError(
    "type_mismatch",
    `${code(at.source)} has ${describeValue(left)} on the left and ${describeValue(right)} on the right.`,
    operandsFix(
      at.operator,
      { source: at.left.source, kind: kindOf(left) },
      { source: rightSource, kind: kindOf(right) },
    ),
  );
}

function arithmetic(operate: (a: Numeric, b: Numeric) => Numeric): Operation {
  return (left, right, at) => {
    if (isNumeric(left) && isNumeric(right)) return operate(left, right);
    throw mismatch(left, right, at);
  };
}

function division(operate: (a: Numeric, b: Numeric) => Numeric): Operation {
  const divided = arithmetic(operate);
  return (left, right, at) => {
    if (right !== 0) return divided(left, right, at);
    const fix = `Test ${code(`${at.right.source} != 0`)} first.`;
    throw new ExpressionError("bad_value", `${code(at.source)} divides by zero.`, fix);
  };
}

function ordering(holds: (order: number) => boolean): Operation {
  return (left, right, at) => {
    const result = order(left, right);
    if (result === undefined) throw mismatch(left, right, at);
    return holds(result);
  };
}

function plus(left: Value, right: Value, at: Binary): Value {
  if (isNumeric(left) && isNumeric(right)) return add(left, right);
  if (typeof left === "string" && typeof right === "string") {
    spendOnText(left.length + right.length);
    return left + right;
  }
  if (!Array.isArray(left) || !Array.isArray(right)) throw mismatch(left, right, at);
  spend(left.length + right.length);
  return left.concat(right);
}

function isEqual(left: Value, right: Value, at: Binary): boolean {
  if (valuesClash(left, right)) throw mismatch(left, right, at);
  return equals(left, right);
}

function isIn(left: Value, right: Value, at: Binary): boolean {
  if (Array.isArray(right)) {
    spend(right.length);
    if (right.some((item) => equals(left, item))) return true;
    const clashing = right.find((item) => valuesClash(left, item));
    if (clashing !== undefined) throw mismatch(left, clashing, at, "…");
    return false;
  }
  if (isObject(right) && typeof left === "string") return Object.hasOwn(right, left);
  throw new ExpressionError(
    "type_mismatch",
    `${code(at.source)} looks for ${describeValue(left)} in ${describeValue(right)}.`,
    IN_FIX,
  );
}

export const IN_FIX =
  "`in` finds an item in a list, or a name in an object. For a part of a text, use `contains`.";

export const OPERATIONS: Record<Operator, Operation> = {
  "+": plus,
  "-": arithmetic(subtract),
  "*": arithmetic(multiply),
  "/": division(divide),
  "%": division(remainder),
  "<": ordering((result) => result < 0),
  "<=": ordering((result) => result <= 0),
  ">": ordering((result) => result > 0),
  ">=": ordering((result) => result >= 0),
  "==": isEqual,
  "!=": (left, right, at) => !isEqual(left, right, at),
  in: isIn,
};
