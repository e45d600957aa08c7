import { measure, resetBudget, spendOnText } from "./budget";
import { build, type Evaluator } from "./evaluate";
import { toHeaders, toText, toUrlPart } from "./placement";
import { isKeyPath } from "./syntax";
import { isRaw, parseTemplateText, soleSlot, type TemplatePart } from "./template-parts";
import type { Placement } from "./types";
import { isObject, setField, type Scope, type Value, type ValueObject } from "./value";

/** Compiling throws a `bad_expression`. All of a template's expressions share one budget. */
export function compileTemplate(template: Value, placement: "text" | "url"): (scope: Scope) => string;
export function compileTemplate(
  template: Value,
  placement: "headers",
): (scope: Scope) => Record<string, string>;
export function compileTemplate(template: Value, placement: Placement): (scope: Scope) => Value;
export function compileTemplate(template: Value, placement: Placement): (scope: Scope) => Value {
  const evaluate = buildTemplate(template, placement === "url");
  const finish = finisherOf(template, placement);
  return (scope) => {
    resetBudget();
    return finish(evaluate(scope, []));
  };
}

function finisherOf(template: Value, placement: Placement): (value: Value) => Value {
  if (placement === "text" || placement === "url") return toText;
  if (placement === "headers") return (value) => toHeaders(measured(value));
  const sole = typeof template === "string" && soleSlot(parseTemplateText(template));
  return sole && isKeyPath(sole.expression) ? (value) => value : measured;
}

function measured(value: Value): Value {
  measure(value);
  return value;
}

function buildTemplate(template: Value, inUrl = false): Evaluator {
  if (typeof template === "string") return buildText(parseTemplateText(template), inUrl);
  if (Array.isArray(template)) {
    const parts = template.map((item) => buildTemplate(item));
    return (scope, items) => parts.map((part) => part(scope, items));
  }
  if (!isObject(template)) return () => template;

  const fields = Object.entries(template).map(([name, value]) => ({ name, evaluate: buildTemplate(value) }));
  return (scope, items) => {
    const object: ValueObject = {};
    for (const { name, evaluate } of fields) setField(object, name, evaluate(scope, items));
    return object;
  };
}

function buildText(parts: TemplatePart[], inUrl: boolean): Evaluator {
  // This also makes a URL that is one expression the whole URL: encoded, it could never be one.
  const sole = soleSlot(parts);
  if (sole) return build(sole.expression, []);

  const pieces = parts.map((part) => {
    if (typeof part === "string") return { evaluate: () => part, encoded: false };
    return { evaluate: build(part.expression, []), encoded: inUrl && !isRaw(part.expression) };
  });
  return (scope, items) => {
    let text = "";
    for (const { evaluate, encoded } of pieces) {
      const value = evaluate(scope, items);
      const piece = encoded ? toUrlPart(value, text) : toText(value);
      spendOnText(piece.length);
      text += piece;
    }
    measure(text);
    return text;
  };
}
