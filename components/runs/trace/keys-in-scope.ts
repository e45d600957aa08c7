import { stringifyJson } from "@/server/expressions/json";
import type { ValueObject } from "@/server/expressions/value";
import type { PipelineNode } from "@/server/graph/document";
import type { Analysis } from "@/server/graph/key-flow";
import type { ShownStep } from "@/server/graph/trace/slice";
import { turnsAt } from "@/server/graph/trace/turns";

export function inputKeys(input: ValueObject): ValueObject {
  return Object.fromEntries(Object.entries(input).map(([name, value]) => [`input.${name}`, value]));
}

/** The keys that a step could read, with the values that they had. A step stores only what it produced. */
export function keysInScope(
  analysis: Analysis,
  steps: ShownStep[],
  step: ShownStep,
  input: ValueObject,
): ValueObject {
  const scope = analysis.keysAt(step.node);
  const around = turnsAt(step.place);
  const keys = inputKeys(input);
  for (const earlier of steps.slice(0, steps.indexOf(step))) {
    const given = Object.hasOwn(around, earlier.node) ? earlier.loop?.shown.keys : earlier.produced;
    for (const [key, value] of Object.entries(given ?? {})) {
      if (scope.get(key)?.producers?.includes(earlier.node)) keys[key] = value;
    }
  }
  return keys;
}

/** Parts the keys that the node's settings name from the rest. */
export function partByUse(keys: ValueObject, node: PipelineNode): { read: ValueObject; other: ValueObject } {
  const named = new Set(stringifyJson(node.config ?? {}).match(/(input|exchange)\.[\p{L}\p{N}_]+/gu));
  const read: ValueObject = {};
  const other: ValueObject = {};
  for (const [key, value] of Object.entries(keys)) (named.has(key) ? read : other)[key] = value;
  return { read, other };
}
