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

/** A bucket is a list of these, newest first, so a key that is set again hides its older cell. */
interface Cell {
  key: string;
  binding: Binding;
  older: Cell | undefined;
}

/**
 * The keys in scope at one place. It is immutable, and shares all that it doesn't change with the scope
 * that it was made from, so a long chain of nodes costs neither a copy nor a search for each of them.
 */
export class KeyScope implements KeyTypes {
  static readonly empty = new KeyScope(Array.from({ length: BUCKETS }, () => undefined));

  private constructor(private readonly buckets: readonly (Cell | undefined)[]) {}

  get(key: string): Binding | undefined {
    let cell = this.buckets[bucketOf(key)];
    while (cell && cell.key !== key) cell = cell.older;
    return cell?.binding;
  }

  keys(): string[] {
    const keys = new Set<string>();
    for (const newest of this.buckets) for (let cell = newest; cell; cell = cell.older) keys.add(cell.key);
    return [...keys];
  }

  with(bindings: Bindings): KeyScope {
    if (bindings.size === 0) return this;
    const buckets = this.buckets.slice();
    for (const [key, binding] of bindings) {
      const index = bucketOf(key);
      const newest = buckets[index];
      buckets[index] = { key, binding, older: newest?.key === key ? newest.older : newest };
    }
    return new KeyScope(buckets);
  }
}

function bucketOf(key: string): number {
  let hash = 0;
  for (let index = 0; index < key.length; index++) hash = (hash * 31 + key.charCodeAt(index)) % 65_521;
  return hash % BUCKETS;
}
