import { ExpressionError } from "@/server/expressions/error";
import { attempt, parseExpression } from "@/server/expressions/parse";
import { keyOf, pathOf, textLiteralOf, type Expression } from "@/server/expressions/syntax";

/** A key, or a place inside one that is named outright. */
export interface KeyPath {
  /** In its one spelling: `input.body.kind`. */
  text: string;
  key: string;
  names: string[];
}

export function parsed(source: string): Expression | undefined {
  const expression = attempt(() => parseExpression(source));
  return expression instanceof ExpressionError ? undefined : expression;
}

function keyPathOf(expression: Expression): KeyPath | undefined {
  const names: string[] = [];
  for (let part = expression; part.kind === "access"; part = part.of) {
    const key = keyOf(part);
    if (key !== undefined) return { text: pathOf(expression) ?? key, key, names };
    const name = textLiteralOf(part.index);
    if (name === undefined) return undefined;
    names.unshift(name);
  }
  return undefined;
}

/** The paths that a condition compares with fixed texts. */
export function testedPaths(condition: Expression): KeyPath[] {
  if (condition.kind === "not") return testedPaths(condition.of);
  if (condition.kind === "logic") return [...testedPaths(condition.left), ...testedPaths(condition.right)];
  const test = textTestOf(condition);
  const path = test && keyPathOf(test.subject);
  return path ? [path] : [];
}

/** What the condition gives when the path holds this text; nothing if that also depends on something else. */
export function verdict(condition: Expression, path: string, text: string): boolean | undefined {
  switch (condition.kind) {
    case "literal":
      return typeof condition.value === "boolean" ? condition.value : undefined;
    case "has":
      return pathOf(condition.of) === path ? true : undefined;
    case "not": {
      const inner = verdict(condition.of, path, text);
      return inner === undefined ? undefined : !inner;
    }
    case "logic": {
      const sides = [verdict(condition.left, path, text), verdict(condition.right, path, text)];
      const decisive = condition.operator === "||";
      if (sides.includes(decisive)) return decisive;
      return sides.includes(undefined) ? undefined : !decisive;
    }
    default: {
      const test = textTestOf(condition);
      if (!test || pathOf(test.subject) !== path) return undefined;
      return test.texts.includes(text) !== test.negated;
    }
  }
}

/** `x == 'a'`, `'a' != x` or `x in ['a', 'b']`. */
function textTestOf(condition: Expression) {
  if (condition.kind !== "binary") return undefined;
  const { operator, left, right } = condition;
  if (operator === "in" && right.kind === "list") {
    const texts = right.items.map(textLiteralOf);
    return texts.includes(undefined) ? undefined : { subject: left, texts, negated: false };
  }
  if (operator !== "==" && operator !== "!=") return undefined;
  const [subject, literal] = left.kind === "literal" ? [right, left] : [left, right];
  const text = textLiteralOf(literal);
  return text === undefined ? undefined : { subject, texts: [text], negated: operator === "!=" };
}
