import type { Value, ValueObject } from "@/server/expressions/value";
import { useTyped } from "./use-typed";

interface Entry {
  name: string;
  value: Value;
  /** It was just added and is untouched, so its name takes the focus. */
  added?: boolean;
}

/** An object as rows that can be renamed freely. A row counts once it has a name that no row above it has. */
export function useEntries(object: ValueObject, onChange: (object: ValueObject) => void) {
  const [entries, type] = useTyped(object, (stored): Entry[] =>
    Object.entries(stored).map(([name, value]) => ({ name, value })),
  );

  function update(next: Entry[]) {
    const named = new Map<string, Value>();
    for (const { name, value } of next) if (name !== "" && !named.has(name)) named.set(name, value);
    const result = Object.fromEntries(named);
    type(next, result);
    onChange(result);
  }

  const firstUses = new Map(entries.map(({ name }, index) => [name, index] as const).reverse());
  return {
    rows: entries.map((entry, index) => ({
      ...entry,
      repeated: entry.name !== "" && firstUses.get(entry.name) !== index,
      unnamed: entry.name === "" && !entry.added,
      rename: (name: string) => update(entries.with(index, { name, value: entry.value })),
      set: (value: Value) => update(entries.with(index, { name: entry.name, value })),
      remove: () => update(entries.toSpliced(index, 1)),
    })),
    add: (value: Value) => type([...entries, { name: "", value, added: true }], object),
  };
}

export type EntryRow = ReturnType<typeof useEntries>["rows"][number];
