import { compileCondition, compileExpression } from "@/server/expressions/compile";
import { ExpressionError } from "@/server/expressions/error";
import { compileTemplate } from "@/server/expressions/template";
import { describeType, typeOfValue, valueFits } from "@/server/expressions/type-rules";
import type { ValueType } from "@/server/expressions/types";
import { isObject, type Scope, type Value, type ValueObject } from "@/server/expressions/value";
import type { ConfigOf } from "@/server/graph/config";
import type { Field, FieldOf, Fields } from "@/server/graph/contract";
import { applies } from "@/server/graph/outputs";
import { StepFailure } from "@/server/nodes/failure";

export type EvaluatedField = FieldOf<"template" | "expression" | "condition">;

/** May give a value for a field that couldn't be evaluated. */
export type Rescue = (field: EvaluatedField, source: Value, scope: Scope) => Value | undefined;

type Reader<Result = unknown> = (scope: Scope, rescue?: Rescue) => Result;

/** Prepares a config once, so that each run only evaluates its expressions. */
export function compileConfig<Declared extends Fields>(
  fields: Declared,
  config: ValueObject | undefined,
  secretPrefix = "",
): Reader<ConfigOf<Declared>> {
  const fixed: Record<string, unknown> = {};
  const readers: [string, Reader][] = [];

  for (const [name, field] of Object.entries(fields)) {
    const value = givenValue(field, config?.[name]);
    fixed[name] = undefined;
    if (field.kind === "secret") fixed[name] = { path: secretPrefix + name };
    else if (value !== undefined && applies(field.when, fields, config)) {
      const reader = compileField(field, value, secretPrefix + name);
      if (reader) readers.push([name, reader]);
      else fixed[name] = value;
    }
  }

  return (scope, rescue) => {
    // Quicker than a spread, which slows down once it has met the configs of many node types.
    const evaluated = Object.assign({}, fixed);
    for (const [name, read] of readers) evaluated[name] = read(scope, rescue);
    // The write check has made each value fit its field, and ConfigOf mirrors the cases here.
    return evaluated as ConfigOf<Declared>;
  };
}

/** Only a template can mean null or empty text. Elsewhere they leave an optional field unset. */
function givenValue(field: Field, value: Value | undefined): Value | undefined {
  const blank = field.kind !== "template" && !field.required && (value === null || value === "");
  return value === undefined || blank ? field.default : value;
}

function compileField(field: Field, value: Value, path: string): Reader | undefined {
  switch (field.kind) {
    case "template":
    case "expression":
    case "condition": {
      const read = compileEvaluated(field, value);
      return field.lazy || field.after ? (_, rescue) => (scope: Scope) => read(scope, rescue) : read;
    }
    case "key":
      return field.reads && compileEvaluated({ kind: "expression", label: field.label }, value);
    case "list": {
      const items = (Array.isArray(value) ? value : []).filter(isObject).map((item, index) => {
        const identity = field.identity ? item[field.identity] : index;
        return compileConfig(field.item, item, `${path}/${identity}/`);
      });
      return (scope, rescue) => items.map((read) => read(scope, rescue));
    }
    default:
      return undefined;
  }
}

function compileEvaluated(field: EvaluatedField, source: Value): Reader<Value> {
  // Compiled at first use, so that a fault fails its own step and nothing else.
  let evaluate: ((scope: Scope) => Value) | undefined;
  return (scope, rescue) => {
    try {
      evaluate ??= compileSource(field, source);
      const value = evaluate(scope);
      if (field.expects) requireType(value, field.expects);
      return value;
    } catch (error) {
      if (!(error instanceof ExpressionError || error instanceof StepFailure)) throw error;
      const rescued = rescue?.(field, source, scope);
      if (rescued !== undefined) return rescued;
      throw new StepFailure(error.code, `${field.label}: ${error.message}`);
    }
  };
}

function compileSource(field: EvaluatedField, source: Value): (scope: Scope) => Value {
  if (field.kind === "template") return compileTemplate(source, field.placement);
  return field.kind === "condition" ? compileCondition(String(source)) : compileExpression(String(source));
}

function requireType(value: Value, expected: ValueType): void {
  if (valueFits(value, expected)) return;
  const found = describeType(typeOfValue(value));
  throw new StepFailure("type_mismatch", `It must be ${describeType(expected)}, and it is ${found}.`);
}
