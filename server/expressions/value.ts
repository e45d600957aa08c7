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
