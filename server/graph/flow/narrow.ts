import { keyOfFact, refine } from "@/server/expressions/checker/facts";
import type { Expression } from "@/server/expressions/syntax";
import { membersOf } from "@/server/expressions/type-rules";
import { ownField } from "@/server/expressions/value";
import { valueOf } from "../walk-fields";
import { keysOfAny, KIND_KEY, possibleEntries, RECEIVER_KEY, type Entry } from "./entry-keys";
import { parsed, testedPaths, verdict, type KeyPath } from "./enum-tests";
import type { Binding, KeyScope } from "./key-scope";
import type { Reading } from "./read-field";

/** The most facts about one key, and values of one enum, that are followed. Knowing less is always sound. */
const MAX_KNOWN = 300;

export interface Unhandled {
  path: string;
  values: string[];
}

/** The scope where a condition held, and the one where it didn't. */
export function split(scope: KeyScope, guard: Reading, entries: Entry[]) {
  let ifTrue = withPresent(scope, guard.presentIfTrue);
  let ifFalse = withPresent(scope, guard.presentIfFalse);
  let alwaysHolds = false;

  const condition = conditionOf(guard);
  if (!condition) return { ifTrue, ifFalse, alwaysHolds };

  for (const path of testedPaths(condition)) {
    const known = enumAt(scope, path);
    if (!known) continue;
    const unless = (result: boolean) =>
      known.values.filter((value) => verdict(condition, path.text, value) !== result);
    const left = unless(true);
    ifTrue = withPossible(ifTrue, path, unless(false), entries);
    ifFalse = withPossible(ifFalse, path, left, entries);
    alwaysHolds ||= left.length === 0 && !known.open;
  }
  return { ifTrue, ifFalse, alwaysHolds };
}

/** The values of an enum for which none of these conditions can hold. */
export function unhandledValues(scope: KeyScope, guards: Reading[]): Unhandled | undefined {
  const conditions = guards.flatMap((guard) => conditionOf(guard) ?? []);
  if (!conditions[0] || conditions.length < guards.length) return undefined;

  // A value is unhandled only if every condition tests its path, so the first one's paths are enough.
  for (const path of testedPaths(conditions[0])) {
    const values = enumAt(scope, path)?.values.filter((value) =>
      conditions.every((condition) => verdict(condition, path.text, value) === false),
    );
    if (values?.length) return { path: path.text, values };
  }
  return undefined;
}

function conditionOf({ placed }: Reading): Expression | undefined {
  const source = valueOf(placed);
  return typeof source === "string" ? parsed(source) : undefined;
}

/** The texts that an enum can still have. It is `open` if it can also be absent, or null. */
function enumAt(scope: KeyScope, path: KeyPath): { values: readonly string[]; open: boolean } | undefined {
  const binding = scope.get(path.key);
  if (!binding) return undefined;
  let type = binding.present ? refine(binding.type, path.key, binding.present) : binding.type;
  let open = binding.optional ?? false;
  for (const name of path.names) {
    const object = membersOf(type).find((member) => member.kind === "object");
    const field = object && ownField(object.fields, name);
    if (!field) return undefined;
    open ||= object !== type || field.optional === true;
    type = field.type;
  }
  const text = membersOf(type).find((member) => member.kind === "text");
  if (!text?.choices || text.choices.length > MAX_KNOWN) return undefined;
  return { values: binding.possible?.get(path.text) ?? text.choices, open: open || text !== type };
}

/** The enum keeps its declared type, so testing a value that was ruled out is harmless, not a mistake. */
function withPossible(scope: KeyScope, path: KeyPath, values: string[], entries: Entry[]): KeyScope {
  const binding = scope.get(path.key);
  if (!binding) return scope;
  const possible = new Map(binding.possible).set(path.text, values);
  const narrowed = scope.with(new Map([[path.key, { ...binding, possible }]]));
  return path.text === KIND_KEY || path.text === RECEIVER_KEY ? withEntries(narrowed, entries) : narrowed;
}

/** Start's keys again, as the receivers that are still possible give them. */
function withEntries(scope: KeyScope, entries: Entry[]): KeyScope {
  const bindings = new Map<string, Binding>();
  const present: string[] = [];
  for (const [key, binding] of keysOfAny(possibleEntries(entries, scope))) {
    const known = scope.get(key);
    bindings.set(key, { ...binding, possible: known?.possible });
    present.push(...(known?.present ?? []));
  }
  return withPresent(scope.with(bindings), present);
}

function withPresent(scope: KeyScope, facts: readonly string[]): KeyScope {
  const bindings = new Map<string, Binding>();
  for (const fact of facts) {
    const key = keyOfFact(fact);
    const binding = key && (bindings.get(key) ?? scope.get(key));
    if (!key || !binding || binding.present?.includes(fact)) continue;
    const present = [...(binding.present ?? []), fact].slice(-MAX_KNOWN);
    bindings.set(key, { ...binding, optional: binding.optional && fact !== key, present });
  }
  return scope.with(bindings);
}
