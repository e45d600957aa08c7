import { explainMissing, lookUp } from "./access";
import { spend, spendOn } from "./budget";
import { orderItems } from "./compare";
import { ExpressionError } from "./error";
import { OPERATIONS } from "./operators";
import { isRoot, partsOf, type Expression, type ExpressionOf, type Loop } from "./syntax";
import { describeType, kindsOf, valueFits } from "./type-rules";
import { ANY, BOOLEAN, listOf, TEXT, type ValueType } from "./types";
import { isObject, kindOf, setField, type Scope, type Value, type ValueObject } from "./value";
import { code, conversionFix, describeValue } from "./wording";

/** `items` holds the current item of each loop around, outermost first. */
export type Evaluator<Result = Value> = (scope: Scope, items: Value[]) => Result;

/** Turns the tree into closures, so that evaluating it looks nothing up. */
export function build(expression: Expression, variables: string[]): Evaluator {
  switch (expression.kind) {
    case "literal": {
      const { value } = expression;
      return () => value;
    }
    case "name":
      return buildName(expression.name, variables);
    case "access":
      return buildAccess(expression, variables);
    case "list": {
      const parts = expression.items.map((item) => build(item, variables));
      return (scope, items) => parts.map((part) => part(scope, items));
    }
    case "object":
      return buildObject(expression, variables);
    case "binary": {
      const operate = OPERATIONS[expression.operator];
      const left = build(expression.left, variables);
      const right = build(expression.right, variables);
      return (scope, items) => operate(left(scope, items), right(scope, items), expression);
    }
    case "logic": {
      const left = buildTest(expression.left, variables);
      const right = buildTest(expression.right, variables);
      if (expression.operator === "&&") return (scope, items) => left(scope, items) && right(scope, items);
      return (scope, items) => left(scope, items) || right(scope, items);
    }
    case "not": {
      const of = buildTest(expression.of, variables);
      return (scope, items) => !of(scope, items);
    }
    case "conditional": {
      const test = buildTest(expression.test, variables);
      const ifTrue = build(expression.ifTrue, variables);
      const ifFalse = build(expression.ifFalse, variables);
      return (scope, items) => (test(scope, items) ? ifTrue(scope, items) : ifFalse(scope, items));
    }
    case "has": {
      const of = buildOptional(expression.of, variables);
      return (scope, items) => of(scope, items) !== undefined;
    }
    case "isEmpty": {
      const of = buildOptional(expression.of, variables);
      return (scope, items) => isEmpty(of(scope, items) ?? null);
    }
    case "default": {
      const of = buildOptional(expression.of, variables);
      const fallback = build(expression.fallback, variables);
      return (scope, items) => of(scope, items) ?? fallback(scope, items);
    }
    case "call":
      return buildCall(expression, variables);
    case "loop":
      return buildLoop(expression, variables);
  }
}

export function buildTest(expression: Expression, variables: string[]): Evaluator<boolean> {
  const evaluate = build(expression, variables);
  return (scope, items) => {
    const value = evaluate(scope, items);
    if (typeof value === "boolean") return value;
    throw wrongType(expression.source, value, BOOLEAN, "a condition");
  };
}

function wrongType(source: string, value: Value, needed: ValueType, user: string): ExpressionError {
  const kinds = kindsOf(needed);
  const wrongItems = Array.isArray(value) && kinds.includes("list");
  const found = wrongItems ? "a list with other items" : describeValue(value);
  return new ExpressionError(
    "type_mismatch",
    `${code(source)} is ${found}, and ${user} needs ${describeType(needed)}.`,
    wrongItems ? "Convert the items first, with `map`." : conversionFix(source, kindOf(value), kinds[0]),
  );
}

function buildName(name: string, variables: string[]): Evaluator {
  if (isRoot(name)) return name === "input" ? (scope) => scope.input : (scope) => scope.exchange;
  const slot = variables.indexOf(name);
  if (slot >= 0) return (_scope, items) => items[slot] ?? null;
  return () => {
    const fix = "Keys begin with `input.` or `exchange.`, and text goes in quotes.";
    throw new ExpressionError("missing_key", `There is no key ${code(name)}.`, fix);
  };
}

function buildAccess(expression: ExpressionOf<"access">, variables: string[]): Evaluator {
  const of = build(expression.of, variables);
  const indexOf = build(expression.index, variables);
  return (scope, items) => {
    const container = of(scope, items);
    const index = indexOf(scope, items);
    const value = lookUp(container, index, expression);
    if (value === undefined) throw explainMissing(container, index, expression);
    return value;
  };
}

/** Gives undefined where any part of a path is missing. */
function buildOptional(expression: Expression, variables: string[]): Evaluator<Value | undefined> {
  if (expression.kind !== "access") return build(expression, variables);
  const of = buildOptional(expression.of, variables);
  const index = build(expression.index, variables);
  return (scope, items) => lookUp(of(scope, items), index(scope, items), expression);
}

function isEmpty(value: Value): boolean {
  if (typeof value === "string" || Array.isArray(value)) return value.length === 0;
  return isObject(value) ? namesOf(value).length === 0 : value === null;
}

function namesOf(object: ValueObject): string[] {
  const names = Object.keys(object);
  spend(4 * names.length);
  return names;
}

function buildObject(expression: ExpressionOf<"object">, variables: string[]): Evaluator {
  const fields = expression.entries.map(([name, value]) => ({
    source: name.source,
    nameOf: build(name, variables),
    valueOf: build(value, variables),
  }));
  return (scope, items) => {
    const object: ValueObject = {};
    for (const { source, nameOf, valueOf } of fields) {
      const name = nameOf(scope, items);
      if (typeof name !== "string") throw wrongType(source, name, TEXT, "a field's name");
      setField(object, name, valueOf(scope, items));
    }
    return object;
  };
}

function buildCall({ builtin, args }: ExpressionOf<"call">, variables: string[]): Evaluator {
  const parts = args.map((arg, position): Evaluator => {
    const evaluate = build(arg, variables);
    const needed = builtin.parameters[position]?.type ?? ANY;
    return (scope, items) => {
      const value = evaluate(scope, items);
      if (!builtin.countsOwnWork) spendOn(value);
      if (!valueFits(value, needed)) throw wrongType(arg.source, value, needed, code(builtin.name));
      return value;
    };
  });
  return (scope, items) =>
    builtin.run(
      parts.map((part) => part(scope, items)),
      scope,
    );
}

const LOOP_RUNNERS: Record<Loop, (list: Value[], body: (item: Value) => Value) => Value> = {
  map: (list, body) => list.map(body),
  filter: (list, body) => list.filter(body),
  exists: (list, body) => list.some(body),
  exists_one: (list, body) => list.filter(body).length === 1,
  all: (list, body) => list.every(body),
  sortBy: (list, body) =>
    list
      .map((item) => ({ item, rank: body(item) }))
      .sort((a, b) => orderItems(a.rank, b.rank))
      .map(({ item }) => item),
};

function buildLoop(expression: ExpressionOf<"loop">, variables: string[]): Evaluator {
  const { loop } = expression;
  const of = build(expression.of, variables);
  const buildBody = loop === "map" || loop === "sortBy" ? build : buildTest;
  const body = buildBody(expression.body, [...variables, expression.variable]);
  const stepsPerTurn = countParts(expression.body);
  const slot = variables.length;
  return (scope, items) => {
    const source = of(scope, items);
    const list = isObject(source) ? namesOf(source) : source;
    if (!Array.isArray(list)) throw wrongType(expression.of.source, list, listOf(ANY), code(loop));
    return LOOP_RUNNERS[loop](list, (item) => {
      spend(stepsPerTurn);
      items[slot] = item;
      return body(scope, items);
    });
  };
}

function countParts(expression: Expression): number {
  // Making a list or an object, or calling a function, takes several times as long as the other forms.
  const own = ["list", "object", "call", "loop"].includes(expression.kind) ? 5 : 1;
  return partsOf(expression).reduce((count, part) => count + countParts(part), own);
}
