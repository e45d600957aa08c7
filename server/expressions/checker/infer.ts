import { ExpressionError } from "../error";
import { attempt } from "../parse";
import { isRoot, keyOf, textLiteralOf, type Expression, type ExpressionOf } from "../syntax";
import { membersOf, typeOfValue, unionOf, withoutNull } from "../type-rules";
import { ANY, BOOLEAN, listOf, NUMBER, objectOf, TEXT, type ValueType } from "../types";
import { code } from "../wording";
import { assuming, demand, report, type Context } from "./context";
import { provedBy, refine } from "./facts";
import { typeOfBinary } from "./operands";
import { narrowed, typeOfKey, typeOfPart, typeOfRoot, unknownKeyFix } from "./paths";

/** Adds the expression's faults to the context. A part with a fault is `any`, so one mistake gives one fault. */
export function infer(expression: Expression, context: Context): ValueType {
  switch (expression.kind) {
    case "literal":
      return typeOfValue(expression.value);
    case "name":
      return inferName(expression, context);
    case "access":
      return inferPath(expression, false, context);
    case "list":
      return listOf(unionOf(expression.items.map((item) => infer(item, context))));
    case "object":
      return inferObject(expression, context);
    case "binary":
      return typeOfBinary(
        expression,
        infer(expression.left, context),
        infer(expression.right, context),
        context,
      );
    case "logic": {
      const { ifTrue, ifFalse } = provedBy(expression.left);
      checkTest(expression.left, context);
      checkTest(expression.right, assuming(context, expression.operator === "&&" ? ifTrue : ifFalse));
      return BOOLEAN;
    }
    case "not":
      checkTest(expression.of, context);
      return BOOLEAN;
    case "conditional": {
      const { ifTrue, ifFalse } = provedBy(expression.test);
      checkTest(expression.test, context);
      const first = inferChoice(expression.ifTrue, assuming(context, ifTrue));
      return unionOf([first, inferChoice(expression.ifFalse, assuming(context, ifFalse))]);
    }
    case "has":
    case "isEmpty":
      inferPath(expression.of, true, context);
      return BOOLEAN;
    case "default": {
      const found = withoutNull(inferPath(expression.of, true, context));
      return unionOf([found, inferChoice(expression.fallback, context)]);
    }
    case "call":
      return inferCall(expression, context);
    case "loop":
      return inferLoop(expression, context);
  }
}

/** A literal among alternatives is a choice, so `large ? 'review' : 'accept'` is an enum. */
export function inferChoice(expression: Expression, context: Context): ValueType {
  const literal = textLiteralOf(expression);
  return literal === undefined ? infer(expression, context) : { kind: "text", choices: [literal] };
}

function checkTest(expression: Expression, context: Context): void {
  demand(context, expression, infer(expression, context), BOOLEAN, "a condition");
}

function inferName(at: ExpressionOf<"name">, context: Context): ValueType {
  if (isRoot(at.name)) return typeOfRoot(at.name, context.keys);
  const variable = context.variables.get(at.name);
  if (variable) return narrowed(variable, at, context);
  const message = `There is no key ${code(at.name)}.`;
  report(context, at, { code: "unknown_key", message, fix: unknownKeyFix(at.name, context.keys) });
  return ANY;
}

function inferPath(at: Expression, guarded: boolean, context: Context): ValueType {
  if (at.kind !== "access") return infer(at, context);
  const key = keyOf(at);
  const reading = { at, guarded, context };
  if (key !== undefined) return narrowed(typeOfKey(key, reading), at, context);
  const parent = inferPath(at.of, guarded, context);
  return narrowed(typeOfPart(parent, infer(at.index, context), reading), at, context);
}

function inferObject({ entries }: ExpressionOf<"object">, context: Context): ValueType {
  const named: [string, ValueType][] = [];
  const computed: ValueType[] = [];
  for (const [nameExpression, value] of entries) {
    demand(context, nameExpression, infer(nameExpression, context), TEXT, "a field's name");
    const name = textLiteralOf(nameExpression);
    if (name === undefined) computed.push(infer(value, context));
    else named.push([name, infer(value, context)]);
  }
  if (computed.length === 0) return objectOf(Object.fromEntries(named));
  // A computed name may turn out to be one of the written ones.
  const rest = unionOf(computed);
  return objectOf(Object.fromEntries(named.map(([name, type]) => [name, unionOf([type, rest])])), rest);
}

function inferCall({ builtin, args }: ExpressionOf<"call">, context: Context): ValueType {
  const types = args.map((arg, position) => {
    const { type: needed = ANY, vet } = builtin.parameters[position] ?? {};
    const literal = textLiteralOf(arg);
    const refusal = vet && literal !== undefined && attempt(() => vet(literal));
    if (refusal instanceof ExpressionError) {
      report(context, arg, { code: "bad_expression", message: refusal.reason, fix: refusal.fix });
    }
    const type = infer(arg, context);
    return demand(context, arg, type, needed, code(builtin.name)) ? type : ANY;
  });
  return builtin.returns(types);
}

const ITERABLE: ValueType = { kind: "union", of: [listOf(ANY), objectOf({}, ANY)] };
const RANK: ValueType = { kind: "union", of: [NUMBER, TEXT] };

function inferLoop({ loop, of, variable, body }: ExpressionOf<"loop">, context: Context): ValueType {
  const source = infer(of, context);
  const item = demand(context, of, source, ITERABLE, code(loop))
    ? unionOf(membersOf(source).map(turnOf))
    : ANY;
  const inside = { ...context, variables: new Map(context.variables).set(variable, item) };
  if (loop === "map") return listOf(infer(body, inside));
  if (loop === "sortBy") {
    const rank = infer(body, inside);
    const isMixed = membersOf(rank).length > 1 && membersOf(rank).some((member) => member.kind === "number");
    demand(context, body, rank, isMixed ? NUMBER : RANK, code(loop));
    return listOf(item);
  }
  checkTest(body, inside);
  return loop === "filter" ? listOf(refine(item, variable, provedBy(body).ifTrue)) : BOOLEAN;
}

/** A loop over an object goes through its names. */
function turnOf(source: ValueType): ValueType {
  if (source.kind === "list") return source.item;
  return source.kind === "object" ? TEXT : ANY;
}
