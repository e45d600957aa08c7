import { isObject, type Value, type ValueObject } from "@/server/expressions/value";

/** The config with a new value at a dotted path. `undefined` removes the field, and the empty path is the whole config. */
export function setAt(config: ValueObject, path: string, value: Value | undefined): ValueObject {
  if (path === "") return isObject(value) ? value : {};
  return setInObject(config, path.split("."), value);
}

/** Whether `path` is that field, or something inside it. */
export function isWithin(path: string | undefined, field: string): boolean {
  return path !== undefined && (path === field || path.startsWith(`${field}.`));
}

function setInObject(object: ValueObject, [name = "", ...rest]: string[], value: Value | undefined) {
  const inner = rest.length > 0 ? setInside(object[name], rest, value) : value;
  return withField(object, name, inner);
}

function setInside(container: Value | undefined, steps: string[], value: Value | undefined): Value {
  if (!Array.isArray(container)) return setInObject(isObject(container) ? container : {}, steps, value);
  const [step, ...rest] = steps;
  const index = Number(step);
  return container.with(index, rest.length > 0 ? setInside(container[index], rest, value) : (value ?? null));
}

export function withField(object: ValueObject, name: string, value: Value | undefined): ValueObject {
  if (value !== undefined) return { ...object, [name]: value };
  return Object.fromEntries(Object.entries(object).filter(([other]) => other !== name));
}
