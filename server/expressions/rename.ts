import { ExpressionError } from "./error";
import { attempt, parseExpression } from "./parse";
import { keyOf, partsOf, quote, type Expression, type ExpressionOf } from "./syntax";
import { findSlots } from "./template-parts";
import { isObject, type Value } from "./value";

/** Rewrites each read of the key `from`, and nothing else. What doesn't parse stays as it is. */
export function renameInExpression(source: string, from: string, to: string): string {
  const expression = attempt(() => parseExpression(source));
  if (expression instanceof ExpressionError) return source;

  const root = to.slice(0, to.indexOf("."));
  const name = to.slice(root.length + 1);
  // From the end, so that earlier offsets stay true.
  const reads = readsOf(expression, from).sort((a, b) => b.from - a.from);
  return reads.reduce((text, { of, index }) => {
    const written = /['"]$/.test(index.source) ? quote(name) : name;
    return text.slice(0, of.from) + root + text.slice(of.to, index.from) + written + text.slice(index.to);
  }, source);
}

function readsOf(expression: Expression, key: string): ExpressionOf<"access">[] {
  if (expression.kind === "access" && keyOf(expression) === key) return [expression];
  return partsOf(expression).flatMap((part) => readsOf(part, key));
}

export function renameInTemplate(template: Value, from: string, to: string): Value {
  if (Array.isArray(template)) return template.map((item) => renameInTemplate(item, from, to));
  if (isObject(template)) {
    const fields = Object.entries(template).map(([name, value]) => [name, renameInTemplate(value, from, to)]);
    return Object.fromEntries(fields);
  }
  if (typeof template !== "string") return template;
  return findSlots(template).reduceRight((text, slot) => {
    const renamed = renameInExpression(text.slice(slot.from, slot.to), from, to);
    return text.slice(0, slot.from) + renamed + text.slice(slot.to);
  }, template);
}
