import type { KeyTypes } from "@/server/expressions/types";
import { ownField, type Scope, type Value, type ValueObject } from "@/server/expressions/value";
import type { Tree } from "@/server/graph/tree";

export interface LastRun {
  input: ValueObject;
  /** By node id, then by the key's full name. */
  produced: Record<string, ValueObject>;
}

export const KEY_PREFIX = "exchange.";

/** The values that the keys in scope had on the last run. Of two nodes that produced one, the nearer ancestor wins. */
export function valuesAt(run: LastRun, tree: Tree, nodeId: string, keys: KeyTypes, now: number): Scope {
  const ancestors = new Set<string>();
  let link = tree.parentLink(nodeId);
  while (link && !ancestors.has(link.from)) {
    ancestors.add(link.from);
    link = tree.parentLink(link.from);
  }

  const exchange: ValueObject = {};
  for (const id of [...Object.keys(run.produced), ...[...ancestors].reverse()]) {
    for (const [key, value] of Object.entries(run.produced[id] ?? {})) {
      if (key.startsWith(KEY_PREFIX) && keys.get(key)) exchange[key.slice(KEY_PREFIX.length)] = value;
    }
  }
  return { input: run.input, exchange, now };
}

/** What a node gave for one of its keys. Start's keys are the run's input. */
export function recordedValue(run: LastRun, nodeId: string, key: string): Value | undefined {
  if (key.startsWith(KEY_PREFIX)) return ownField(run.produced, nodeId)?.[key];
  return ownField(run.input, key.slice("input.".length));
}
