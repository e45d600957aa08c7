import { isObject, type Value } from "@/server/expressions/value";

/** The start of a value as one line of JSON. Its cost depends on `limit`, not on the size of the value. */
export function summarise(value: Value, limit = 80): string {
  let line = "";
  for (const piece of piecesOf(value, limit)) {
    line += piece;
    if (line.length > limit) return `${line.slice(0, limit)}…`;
  }
  return line;
}

function* piecesOf(value: Value, limit: number): Generator<string> {
  if (Array.isArray(value)) {
    yield "[";
    for (const [index, item] of value.entries()) {
      if (index > 0) yield ", ";
      yield* piecesOf(item, limit);
    }
    yield "]";
  } else if (isObject(value)) {
    yield "{";
    for (const [index, name] of Object.keys(value).entries()) {
      yield `${index > 0 ? ", " : ""}${name}: `;
      yield* piecesOf(value[name] ?? null, limit);
    }
    yield "}";
  } else {
    yield typeof value === "string" ? JSON.stringify(value.slice(0, limit)) : String(value);
  }
}
