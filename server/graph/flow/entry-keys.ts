import type { ValueObject } from "@/server/expressions/value";
import type { Contracts, ReceiverContract } from "../contract";
import type { PipelineNode } from "../document";
import { fieldsOf, itemGroups } from "../walk-fields";
import { exportsOf, oneOf } from "./exports";
import type { Binding, Bindings, KeyScope } from "./key-scope";
import { producedKeys, type ProducedKey } from "./produced-keys";

export const KIND_KEY = "input.entry_kind";
export const RECEIVER_KEY = "input.receiver";

/** One of Start's receivers, with the keys of a run that it starts. */
export interface Entry {
  id: string;
  kind: string;
  contract: ReceiverContract;
  config: ValueObject;
  /** What its fields' paths begin with. */
  prefix: string;
  bindings: Bindings;
}

export function entriesOf(contracts: Contracts, start: PipelineNode): Entry[] {
  const groups = fieldsOf(contracts, start)
    .filter(({ field }) => field.kind === "receivers")
    .flatMap((list) => itemGroups(contracts, list));

  return groups.flatMap((group) => {
    if (!group.receiver) return [];
    const { id, contract } = group.receiver;
    const bindings = bind(
      start,
      producedKeys(contracts, contract.produces, group, () => undefined),
    );
    return { id, kind: contract.kind, contract, config: group.values, prefix: group.prefix, bindings };
  });
}

/** The keys that Start gives: its own, and its receivers', which are optional unless all of them give it. */
export function startKeys(start: PipelineNode, own: ProducedKey[], entries: Entry[]): Bindings {
  const bindings = new Map([...bind(start, own), ...keysOfAny(entries)]);
  if (entries.length === 0) return bindings;
  const enumOf = (values: string[]): Binding => ({
    type: { kind: "text", choices: [...new Set(values)] },
    producers: [start.id],
  });
  bindings.set(KIND_KEY, enumOf(entries.map((entry) => entry.kind)));
  bindings.set(RECEIVER_KEY, enumOf(entries.map((entry) => entry.id)));
  return bindings;
}

/** Those that the conditions above haven't ruled out. */
export function possibleEntries(entries: Entry[], scope: KeyScope): Entry[] {
  const allows = (key: string, value: string) => scope.get(key)?.possible?.get(key)?.includes(value) ?? true;
  return entries.filter(({ kind, id }) => allows(KIND_KEY, kind) && allows(RECEIVER_KEY, id));
}

/** The keys of a run that came in through one of these receivers. */
export function keysOfAny(entries: Entry[]): Bindings {
  const bindings = new Map<string, Binding>();
  if (entries.length === 0) return bindings;
  const merged = entries.map((entry) => exportsOf(entry.bindings)).reduce(oneOf);
  for (const [key, binding] of merged.bindings) {
    bindings.set(key, { ...binding, optional: !merged.certain.has(key) });
  }
  return bindings;
}

export function bind(node: PipelineNode, keys: ProducedKey[]): Bindings {
  return new Map(keys.map(({ key, type, optional }) => [key, { type, optional, producers: [node.id] }]));
}
