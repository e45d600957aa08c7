import { measure, resetBudget } from "./budget";
import { build, buildTest } from "./evaluate";
import { parseExpression } from "./parse";
import { isKeyPath } from "./syntax";
import type { Scope, Value } from "./value";

/** Compiling throws a `bad_expression`; evaluating throws the other kinds of ExpressionError. */
export function compileExpression(source: string): (scope: Scope) => Value {
  const expression = parseExpression(source);
  const evaluate = build(expression, []);
  const isNew = !isKeyPath(expression);
  return (scope) => {
    resetBudget();
    const value = evaluate(scope, []);
    if (isNew) measure(value);
    return value;
  };
}

export function compileCondition(source: string): (scope: Scope) => boolean {
  const test = buildTest(parseExpression(source), []);
  return (scope) => {
    resetBudget();
    return test(scope, []);
  };
}
