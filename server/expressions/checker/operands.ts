import { kindsClash } from "../compare";
import { IN_FIX } from "../operators";
import { quote, textLiteralOf, type Expression, type ExpressionOf } from "../syntax";
import { describeType, isAssignable, itemTypeOf, kindsOf, membersOf, unionOf } from "../type-rules";
import { ANY, BOOLEAN, listOf, NUMBER, TEXT, type ValueType } from "../types";
import type { ValueKind } from "../value";
import { code, nearest, operandsFix } from "../wording";
import { demand, report, type Context } from "./context";

type Binary = ExpressionOf<"binary">;

export function typeOfBinary(at: Binary, left: ValueType, right: ValueType, context: Context): ValueType {
  switch (at.operator) {
    case "==":
    case "!=":
      checkEquality(at, left, right, context);
      checkChoice(at.left, left, at.right, context);
      checkChoice(at.right, right, at.left, context);
      return BOOLEAN;
    case "in":
      checkIn(at, left, right, context);
      return BOOLEAN;
    case "<":
    case "<=":
    case ">":
    case ">=":
      checkAlike(at, left, right, ["number", "text"], context);
      return BOOLEAN;
    case "+":
      return checkAlike(at, left, right, ["number", "text", "list"], context) ? typeOfSum(left, right) : ANY;
    default:
      checkAlike(at, left, right, ["number"], context);
      if ("/%".includes(at.operator) && at.right.kind === "literal" && at.right.value === 0) {
        const message = `${code(at.source)} divides by zero.`;
        report(context, at, { code: "bad_expression", message, fix: "Divide by another number." });
      }
      return NUMBER;
  }
}

function typeOfSum(left: ValueType, right: ValueType): ValueType {
  const kinds = kindsOf(left).concat(kindsOf(right));
  const [kind] = kinds;
  if (!kind || kinds.some((other) => other !== kind)) return ANY;
  if (kind === "list") return listOf(unionOf([itemTypeOf(left), itemTypeOf(right)]));
  return kind === "text" ? TEXT : NUMBER;
}

type Pair = [ValueKind, ValueKind];

function pairsOf(lefts: ValueKind[], rights: ValueKind[]): Pair[] {
  const pairs: Pair[] = [];
  for (const left of lefts) for (const right of rights) pairs.push([left, right]);
  return pairs;
}

function reportPair(at: Binary, left: ValueType, right: ValueType, pair: Pair, context: Context): void {
  const rightSource = at.operator === "in" ? "…" : at.right.source;
  report(context, at, {
    code: "type_mismatch",
    message: `${code(at.source)} has ${describeType(left)} on the left and ${describeType(right)} on the right.`,
    fix: operandsFix(
      at.operator,
      { source: at.left.source, kind: pair[0] },
      { source: rightSource, kind: pair[1] },
    ),
  });
}

/** Both sides must be of one of these kinds, and the same one. An unknown side is taken to match the other. */
function checkAlike(
  at: Binary,
  left: ValueType,
  right: ValueType,
  allowed: ValueKind[],
  context: Context,
): boolean {
  const [lefts, rights] = [kindsOf(left), kindsOf(right)];
  const matching = (kinds: ValueKind[]) => [kinds.find((kind) => allowed.includes(kind)) ?? "number"];
  const pairs = pairsOf(
    lefts.length > 0 ? lefts : matching(rights),
    rights.length > 0 ? rights : matching(lefts),
  );
  const wrong = pairs.find(([a, b]) => a !== b || !allowed.includes(a));
  if (wrong) reportPair(at, left, right, wrong, context);
  return !wrong;
}

function checkEquality(at: Binary, left: ValueType, right: ValueType, context: Context): void {
  const pairs = pairsOf(kindsOf(left), kindsOf(right)).filter((pair) => !pair.includes("null"));
  const neverEqual = pairs.every(([a, b]) => a !== b) ? pairs[0] : undefined;
  const wrong = pairs.find(([a, b]) => kindsClash(a, b)) ?? neverEqual;
  if (wrong) reportPair(at, left, right, wrong, context);
}

function checkIn(at: Binary, left: ValueType, right: ValueType, context: Context): void {
  for (const member of membersOf(right)) {
    if (member.kind === "list") {
      checkEquality(at, left, member.item, context);
      checkChoice(at.right, member.item, at.left, context);
    } else if (member.kind === "object") {
      demand(context, at.left, left, TEXT, "a field's name");
    } else if (member.kind === "null") {
      demand(context, at.right, right, listOf(ANY), "`in`");
    } else if (member.kind !== "any") {
      const message = `${code(at.source)} looks inside ${describeType(right)}.`;
      report(context, at, { code: "type_mismatch", message, fix: IN_FIX });
    }
  }
  if (at.right.kind === "list") for (const item of at.right.items) checkChoice(at.left, left, item, context);
}

/** An enum compared with a value that it can't take. */
function checkChoice(subject: Expression, type: ValueType, other: Expression, context: Context): void {
  const value = textLiteralOf(other);
  if (value === undefined || isAssignable({ kind: "text", choices: [value] }, type)) return;
  const choices = membersOf(type).flatMap((member) => (member.kind === "text" ? (member.choices ?? []) : []));
  if (choices.length === 0) return;
  const meant = nearest(value, choices);
  report(context, other, {
    code: "type_mismatch",
    message: `${code(subject.source)} is never ${quote(value)}: it is ${describeType(type)}.`,
    fix: meant ? `Did you mean ${quote(meant)}?` : "Compare it with one of those.",
  });
}
