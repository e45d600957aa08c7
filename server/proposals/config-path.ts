import { MAX_JSON_DEPTH } from "@/server/expressions/json";
import { isObject, ownField, setField, type Value, type ValueObject } from "@/server/expressions/value";
import { isSavedMarker } from "@/server/graph/secret-marker";

/** What takes the place of a value: another, or nothing. */
type Replace = (old: Value | undefined) => Value | undefined;

/** A copy with a value at a dotted path, or nothing if there can be no such place. Missing objects are made. */
export function withPath(config: ValueObject, path: string, value: Value): ValueObject | undefined {
  return rewrite(config, path, () => value);
}

/** A copy without what is at a dotted path. A saved secret becomes null, which is how a write deletes one. */
export function withoutPath(config: ValueObject, path: string): ValueObject | undefined {
  let found = false;
  const rewritten = rewrite(config, path, (old) => {
    found = old !== undefined;
    return isSavedMarker(old) ? null : undefined;
  });
  return found ? rewritten : undefined;
}

function rewrite(config: ValueObject, path: string, replace: Replace): ValueObject | undefined {
  const names = path.split(".");
  const rewritten = names.length > MAX_JSON_DEPTH ? undefined : rewriteIn(config, names, replace);
  return isObject(rewritten) ? rewritten : undefined;
}

function rewriteIn(holder: Value, [name = "", ...rest]: string[], replace: Replace): Value | undefined {
  const index = /^\d+$/.test(name) ? Number(name) : Infinity;
  const isItem = Array.isArray(holder) && index <= holder.length;
  if (!isItem && !isObject(holder)) return undefined;

  const old = Array.isArray(holder) ? holder[index] : ownField(holder, name);
  const value = rest.length === 0 ? replace(old) : rewriteIn(old ?? emptyFor(rest), rest, replace);
  if (value === undefined && rest.length > 0) return undefined;

  if (Array.isArray(holder)) return holder.toSpliced(index, 1, ...(value === undefined ? [] : [value]));
  const copy = { ...holder };
  if (value === undefined) delete copy[name];
  else setField(copy, name, value);
  return copy;
}

function emptyFor([name]: string[]): Value {
  return name === "0" ? [] : {};
}
