/** What is known about a value before any run. */
export type ValueType =
  | { kind: "any" }
  | { kind: "null" }
  | { kind: "boolean" }
  | { kind: "number" }
  /** With `choices` it is an enum. */
  | { kind: "text"; choices?: string[] }
  /** A role's text. It can be used wherever text can, and text can't be used for it. */
  | { kind: "prompt" }
  | { kind: "list"; item: ValueType }
  /**
   * With `rest`, other names may be present too, and have that type. A `partial` one may also have others, of
   * any type, but reading one by name is a mistake: its shape lets them in without listing them.
   */
  | { kind: "object"; fields: Record<string, FieldType>; rest?: ValueType; partial?: boolean }
  | { kind: "union"; of: ValueType[] };

export interface FieldType {
  type: ValueType;
  /** It may be absent, so reading it needs `has()` or a default. */
  optional?: boolean;
}

export interface KeyType extends FieldType {
  /** What conditions above have proved about it: their `presentIfTrue` or `presentIfFalse` for this key. */
  present?: readonly string[];
}

/** The keys in scope at one place, by their full names: `input.body`, `exchange.total`. */
export interface KeyTypes {
  get(key: string): KeyType | undefined;
  keys(): Iterable<string>;
}

export const ANY: ValueType = { kind: "any" };
export const NULL: ValueType = { kind: "null" };
export const BOOLEAN: ValueType = { kind: "boolean" };
export const NUMBER: ValueType = { kind: "number" };
export const TEXT: ValueType = { kind: "text" };
export const PROMPT: ValueType = { kind: "prompt" };

export function listOf(item: ValueType): ValueType {
  return { kind: "list", item };
}

/** An object that has all of these fields. */
export function objectOf(types: Record<string, ValueType>, rest?: ValueType): ValueType {
  const fields = Object.fromEntries(Object.entries(types).map(([name, type]) => [name, { type }]));
  return rest ? { kind: "object", fields, rest } : { kind: "object", fields };
}

/** Where a template's result goes, which decides how each value is placed into it. */
export type Placement = "value" | "text" | "url" | "headers";
