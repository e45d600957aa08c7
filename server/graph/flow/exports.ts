import { unionOf } from "@/server/expressions/type-rules";
import type { Binding, Bindings, KeyScope } from "./key-scope";

/**
 * The keys that a subtree has produced once it has run. The functions here use up their arguments: each
 * pours the smaller into the larger, which keeps a deep tree's cost close to its size.
 */
export interface Exports {
  bindings: Map<string, Binding>;
  /** Those that every path produces. A binding's own `optional` means nothing here. */
  certain: Set<string>;
}

export function exportsOf(bindings: Bindings = new Map()): Exports {
  const certain = new Set<string>();
  for (const [key, { optional }] of bindings) if (!optional) certain.add(key);
  return { bindings: new Map(bindings), certain };
}

/** Both ran, and where both produced a key, the later one's value stands. */
export function inSequence(earlier: Exports, later: Exports): Exports {
  const bindings = pour(earlier.bindings, later.bindings, (key, first, second) =>
    later.certain.has(key) ? second : either(first, second),
  );
  const [small, large] = bySize(earlier.certain, later.certain);
  for (const key of small) large.add(key);
  return { bindings, certain: large };
}

/** Exactly one of the two ran. */
export function oneOf(a: Exports, b: Exports): Exports {
  const [small, large] = bySize(a.certain, b.certain);
  return {
    bindings: pour(a.bindings, b.bindings, (_key, first, second) => either(first, second)),
    certain: new Set([...small].filter((key) => large.has(key))),
  };
}

/** The keys that both have. Neither is used up. */
export function sharedKeys(a: Exports, b: Exports): string[] {
  const [small, large] = bySize(a.bindings, b.bindings);
  return [...small.keys()].filter((key) => large.has(key));
}

/** The scope after these keys were produced in it. A key that may not have been keeps its earlier value. */
export function scopeAfter(scope: KeyScope, { bindings, certain }: Exports): KeyScope {
  const seen = new Map<string, Binding>();
  for (const [key, binding] of bindings) {
    const earlier = scope.get(key);
    if (certain.has(key)) seen.set(key, { ...binding, optional: false });
    else if (earlier) seen.set(key, { ...either(earlier, binding), optional: earlier.optional });
    else seen.set(key, { ...binding, optional: true });
  }
  return scope.with(seen);
}

function either(a: Binding, b: Binding): Binding {
  return {
    type: a.type === b.type ? a.type : unionOf([a.type, b.type]),
    producers: a.producers.concat(b.producers),
    contestedAt: a.contestedAt ?? b.contestedAt,
  };
}

function bySize<Sized extends { size: number }>(a: Sized, b: Sized): [small: Sized, large: Sized] {
  return a.size <= b.size ? [a, b] : [b, a];
}

function pour(
  first: Map<string, Binding>,
  second: Map<string, Binding>,
  merge: (key: string, first: Binding, second: Binding) => Binding,
): Map<string, Binding> {
  const [small, large] = bySize(first, second);
  for (const [key, binding] of small) {
    const [a, b] = [first.get(key), second.get(key)];
    large.set(key, a && b ? merge(key, a, b) : binding);
  }
  return large;
}
