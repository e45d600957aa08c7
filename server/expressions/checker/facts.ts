import { joinPath, pathInto, pathOf, textLiteralOf, type Expression, type ExpressionOf } from "../syntax";
import { kindsOf, membersOf, unionOf } from "../type-rules";
import type { FieldType, ValueType } from "../types";
import { KIND_NAMES } from "../wording";

/**
 * What a condition proves. A fact is a path, which is then present (`input.body.coupon`), or a path and a
 * kind that its value doesn't have (`input.body.coupon != null`).
 */
export interface Proved {
  ifTrue: string[];
  ifFalse: string[];
}

const NONE: Proved = { ifTrue: [], ifFalse: [] };
const known = new WeakMap<Expression, Proved>();

export function provedBy(expression: Expression): Proved {
  let proved = known.get(expression);
  if (!proved) {
    proved = prove(expression);
    known.set(expression, proved);
  }
  return proved;
}

function prove(expression: Expression): Proved {
  switch (expression.kind) {
    case "has":
      return { ifTrue: presenceOf(expression.of), ifFalse: [] };
    case "isEmpty":
      return { ifTrue: [], ifFalse: fullnessOf(expression.of) };
    case "not":
      return negate(provedBy(expression.of));
    case "logic": {
      const [left, right] = [provedBy(expression.left), provedBy(expression.right)];
      return expression.operator === "&&" ? both(left, right) : negate(both(negate(left), negate(right)));
    }
    case "binary":
      return proveComparison(expression);
    default:
      return NONE;
  }
}

function negate({ ifTrue, ifFalse }: Proved): Proved {
  return { ifTrue: ifFalse, ifFalse: ifTrue };
}

function both(left: Proved, right: Proved): Proved {
  const ifRightFails = new Set([...left.ifTrue, ...right.ifFalse]);
  return {
    ifTrue: [...new Set([...left.ifTrue, ...right.ifTrue])],
    ifFalse: left.ifFalse.filter((fact) => ifRightFails.has(fact)),
  };
}

function proveComparison({ operator, left, right }: ExpressionOf<"binary">): Proved {
  if (operator === "in") {
    const path = pathInto(right, left);
    return { ifTrue: path === undefined ? [] : [path], ifFalse: [] };
  }
  if (operator !== "==" && operator !== "!=") return NONE;
  const proved = left.kind === "literal" ? proveEqual(right, left) : proveEqual(left, right);
  return operator === "==" ? proved : negate(proved);
}

function proveEqual(subject: Expression, other: Expression): Proved {
  if (other.kind !== "literal") return NONE;
  const typed = subject.kind === "call" && subject.builtin.name === "type" && subject.args[0];
  if (typed) {
    const otherKinds = Object.keys(KIND_NAMES).filter((kind) => kind !== other.value);
    return { ifTrue: exclusions(typed, otherKinds), ifFalse: exclusions(typed, [String(other.value)]) };
  }

  const defaulted =
    subject.kind === "default" && subject.fallback.kind === "literal" && subject.fallback.value === null;
  const notNull = defaulted ? fullnessOf(subject.of) : exclusions(subject, ["null"]);
  return other.value === null ? { ifTrue: [], ifFalse: notNull } : { ifTrue: notNull, ifFalse: [] };
}

function exclusions(expression: Expression, kinds: string[]): string[] {
  const path = pathOf(expression);
  return path === undefined ? [] : kinds.map((kind) => `${path} != ${kind}`);
}

function presenceOf(expression: Expression): string[] {
  const path = pathOf(expression);
  if (expression.kind !== "access" || path === undefined) return [];
  const isNamed = textLiteralOf(expression.index) !== undefined;
  return [path, ...fullnessOf(expression.of), ...exclusions(expression.of, isNamed ? ["list"] : [])];
}

function fullnessOf(expression: Expression): string[] {
  return [...presenceOf(expression), ...exclusions(expression, ["null"])];
}

/** The key that a fact is about. Undefined if it has a computed index, which a later node may change. */
export function keyOfFact(fact: string): string | undefined {
  return /^((?:input|exchange)\.\w+)(?:\.\w+|\[\d+]|\['(?:[^'\\]|\\.)*'])*(?: != \w+)?$/.exec(fact)?.[1];
}

export function withoutExcluded(type: ValueType, path: string, facts: readonly string[]): ValueType {
  const members = membersOf(type);
  const left = members.filter((member) => !facts.includes(`${path} != ${kindsOf(member)[0]}`));
  return left.length === members.length ? type : unionOf(left);
}

/** The type with the facts worked into it, for a value that travels on without its path. */
export function refine(type: ValueType, path: string, facts: readonly string[]): ValueType {
  const members = membersOf(withoutExcluded(type, path, facts)).map((member): ValueType => {
    if (member.kind !== "object") return member;
    const fields = Object.entries(member.fields).map(([name, field]): [string, FieldType] => {
      const inner = joinPath(path, name);
      if (!facts.some((fact) => fact.startsWith(inner))) return [name, field];
      return [
        name,
        { type: refine(field.type, inner, facts), optional: field.optional && !facts.includes(inner) },
      ];
    });
    return { ...member, fields: Object.fromEntries(fields) };
  });
  return unionOf(members);
}
