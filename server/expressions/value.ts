/** JSON as users send it. An integer too large for a double is a bigint, so its digits pass through. */
export type Value = null | boolean | number | bigint | string | Value[] | ValueObject;

export interface ValueObject {
  [name: string]: Value;
}

/** What an expression can read. */
export interface Scope {
  input: ValueObject;
  exchange: ValueObject;
  /** The run's clock, in milliseconds since 1970. It comes from the run's record, so every walk agrees. */
  now: number;
}

export function isObject(value: Value | undefined): value is ValueObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export type Numeric = number | bigint;

export function isNumeric(value: Value | undefined): value is Numeric {
  return typeof value === "number" || typeof value === "bigint";
}

export type ValueKind = "null" | "boolean" | "number" | "text" | "list" | "object";

export function kindOf(value: Value): ValueKind {
  if (typeof value === "string") return "text";
  if (isNumeric(value)) return "number";
  if (typeof value === "boolean") return "boolean";
  if (value === null) return "null";
  return Array.isArray(value) ? "list" : "object";
}

/** Users choose the names, so `constructor` and the like must never be found on the prototype. */
export function ownField<Field>(object: Record<string, Field>, name: string): Field | undefined {
  return Object.hasOwn(object, name) ? object[name] : undefined;
}

/** Plain assignment to `__proto__` would swap the object's prototype and lose the field. */
export function setField<Field>(object: Record<string, Field>, name: string, value: Field): void {
  if (name === "__proto__") {
    Object.defineProperty(object, name, { value, enumerable: true, writable: true, configurable: true });
  } else {
    object[name] = value;
  }
}
