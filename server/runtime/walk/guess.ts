import { stringifyJson } from "@/server/expressions/json";
import { compileTemplate } from "@/server/expressions/template";
import { placeholderOf } from "@/server/expressions/type-rules";
import { isObject, type Scope, type Value } from "@/server/expressions/value";
import type { EvaluatedField, Rescue } from "./config";

/**
 * The keys of a simulation that rest on a placeholder. Nobody knows what a skipped call would have
 * answered, so a field that can't be evaluated because of one gets a placeholder too, and the walk goes on.
 */
export class Guesses {
  private readonly keys = new Set<string>();

  add(keys: string[]): void {
    for (const key of keys) this.keys.add(key);
  }

  areReadBy(source: Value | undefined): boolean {
    if (this.keys.size === 0) return false;
    const named = stringifyJson(source).match(/exchange\.[\p{L}\p{N}_]+/gu) ?? [];
    return named.some((key) => this.keys.has(key));
  }

  readonly rescue: Rescue = (field, source, scope) =>
    this.areReadBy(source) ? standIn(field, source, scope) : undefined;
}

function standIn(field: EvaluatedField, source: Value, scope: Scope): Value {
  // A loop's condition holds, and its list has one item, so that its body is walked once.
  if (field.kind === "condition") return field.after !== undefined;
  if (field.expects?.kind === "list") return [placeholderOf(field.expects.item)];
  if (field.expects) return placeholderOf(field.expects);
  if (field.kind === "expression") return null;
  return field.placement === "value" ? fillWhatIsKnown(source, scope) : source;
}

function fillWhatIsKnown(template: Value, scope: Scope): Value {
  if (Array.isArray(template)) return template.map((item) => fillWhatIsKnown(item, scope));
  if (isObject(template)) {
    return Object.fromEntries(
      Object.entries(template).map(([name, item]) => [name, fillWhatIsKnown(item, scope)]),
    );
  }
  try {
    return compileTemplate(template, "value")(scope);
  } catch {
    return null;
  }
}
