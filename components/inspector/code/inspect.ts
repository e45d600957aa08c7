import { checkExpression, checkTemplate } from "@/server/expressions/check";
import { compileCondition, compileExpression } from "@/server/expressions/compile";
import { ExpressionError } from "@/server/expressions/error";
import { stringifyJson } from "@/server/expressions/json";
import { compileTemplate } from "@/server/expressions/template";
import { BOOLEAN, type KeyTypes, type ValueType } from "@/server/expressions/types";
import type { Scope, Value } from "@/server/expressions/value";
import type { FieldOf } from "@/server/graph/contract";
import type { Problem } from "@/server/graph/problem";
import type { FieldScope } from "../form/context";
import { keysOf } from "./places";

type EvaluatedField = FieldOf<"template" | "expression" | "condition">;

export interface Inspection {
  faults: Pick<Problem, "code" | "message" | "fix">[];
  /** Absent while the field is empty or faulty. */
  result?: {
    type: ValueType;
    /** It reads no key, so it is its own preview. */
    constant: boolean;
    preview?: { value: Value } | { failure: string };
  };
}

/** A field's faults, its type, and what it would have given on the last run. */
export function inspect(field: EvaluatedField, value: Value | undefined, scope: FieldScope): Inspection {
  if (value === undefined || (field.kind !== "template" && typeof value !== "string")) return { faults: [] };

  const expects = field.kind === "condition" ? BOOLEAN : field.expects;
  const { type, faults } =
    field.kind === "template"
      ? checkTemplate(value, field.placement, scope.keys, expects)
      : checkExpression(String(value), scope.keys, expects);
  if (faults.length > 0) return { faults };

  const constant = field.kind === "template" && !stringifyJson(value).includes("{{");
  const preview = constant || !scope.values ? undefined : previewOf(field, value, scope.keys, scope.values);
  return { faults, result: { type, constant, preview } };
}

function previewOf(field: EvaluatedField, value: Value, keys: KeyTypes, scope: Scope) {
  try {
    if (field.kind === "template") return { value: compileTemplate(value, field.placement)(scope) };
    const compile = field.kind === "condition" ? compileCondition : compileExpression;
    return { value: compile(String(value))(scope) };
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    const unseen = keysOf({ keys, values: scope }).find(
      (key) => key.value === undefined && error.reason.includes(`\`${key.path}\``),
    );
    return {
      failure: unseen
        ? `The last run had no ${unseen.path}.`
        : `On the last run: ${error.reason.replaceAll("`", "")}`,
    };
  }
}
