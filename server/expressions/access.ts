import { ExpressionError } from "./error";
import { isRoot, joinPath, type ExpressionOf } from "./syntax";
import { isNumeric, isObject, kindOf, ownField, type Value } from "./value";
import { code, conversionFix, describeValue, guardFix, listNames, nearest, shorten } from "./wording";

type Access = ExpressionOf<"access">;

/** Undefined when nothing is there. A negative position counts from the end. */
export function lookUp(container: Value | undefined, index: Value, at: Access): Value | undefined {
  if (typeof container !== "object" || container === null) return undefined;
  if (typeof index === "string") return Array.isArray(container) ? undefined : ownField(container, index);
  if (!Array.isArray(container)) throw wrongIndex(index, "text", at);
  if (!isNumeric(index)) throw wrongIndex(index, "number", at);
  return Number.isInteger(index) ? container.at(Number(index)) : undefined;
}

function wrongIndex(index: Value, needed: "text" | "number", at: Access): ExpressionError {
  const reads = needed === "text" ? "an object, which is read by name" : "a list, which is read by position";
  return new ExpressionError(
    "type_mismatch",
    `${code(at.of.source)} is ${reads}, and ${code(at.index.source)} is ${describeValue(index)}.`,
    conversionFix(at.index.source, kindOf(index), needed),
  );
}

/** Why `lookUp` found nothing. */
export function explainMissing(container: Value, index: Value, at: Access): ExpressionError {
  const parent = at.of.source;
  const guard = guardFix(at.source);
  if (isObject(container) && typeof index === "string") {
    const names = Object.keys(container);
    const meant = nearest(
      shorten(index),
      names.slice(0, 1000).map((name) => shorten(name)),
    );
    const there = names.length > 0 ? `has ${listNames(names)}` : "is empty";
    const noun = isRoot(parent) ? "key" : "field";
    return new ExpressionError(
      "missing_key",
      `The ${noun} ${code(joinPath(parent, index))} is missing: ${code(parent)} ${there}.`,
      meant ? `Did you mean ${code(meant)}? ${guard}` : guard,
    );
  }
  if (Array.isArray(container) && isNumeric(index)) {
    const reason = `${code(parent)} has no item at position ${index}: its size is ${container.length}.`;
    return new ExpressionError("bad_value", reason, guard);
  }
  const reason = `${code(at.source)} can't be read: ${code(parent)} is ${describeValue(container)}.`;
  const needed = typeof index === "string" ? "object" : "list";
  const fix = container === null ? guard : conversionFix(parent, kindOf(container), needed);
  return new ExpressionError("type_mismatch", reason, fix);
}
