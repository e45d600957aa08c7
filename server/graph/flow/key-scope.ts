import type { KeyType, KeyTypes } from "@/server/expressions/types";

/** What is known about one key at one place. */
export interface Binding extends KeyType {
  /** The nodes whose value it may hold there. One may be listed twice. */
  producers: readonly string[];
  /** For each path to an enum in it, the values that the conditions above have left possible. */
  possible?: ReadonlyMap<string, readonly string[]>;
  /** Several branches of this node produce it, so it is unclear whose value a reader means. */
  contestedAt?: string;
}

export type Bindings = ReadonlyMap<string, Binding>;

const BUCKETS = 64;

/**
 * The keys in scope at one place. It is immutable, and shares all that it doesn't change with the scope
 * that it was made from, so a long chain of nodes costs neither a copy nor a search for each of them.
 */
export class KeyScope implements KeyTypes {
  static readonly empty = new KeyScope(Array<Bindings>(BUCKETS).fill(new Map()));

  private constructor(private readonly buckets: readonly Bindings[]) {}

  get(key: string): Binding | undefined {
    return this.buckets[bucketOf(key)]?.get(key);
  }

  keys(): string[] {
    return this.buckets.flatMap((bucket) => [...bucket.keys()]);
  }

  with(bindings: Bindings): KeyScope {
    if (bindings.size === 0) return this;
    const buckets = [...this.buckets];
    const copies = new Map<number, Map<string, Binding>>();
    for (const [key, binding] of bindings) {
      const index = bucketOf(key);
      const copy = copies.get(index) ?? new Map(buckets[index]);
      copies.set(index, copy.set(key, binding));
      buckets[index] = copy;
    }
    return new KeyScope(buckets);
  }
}

function bucketOf(key: string): number {
  let hash = 0;
  for (let index = 0; index < key.length; index++) hash = (hash * 31 + key.charCodeAt(index)) % 65_521;
  return hash % BUCKETS;
}
