import { stringifyJson } from "@/server/expressions/json";
import type { Value } from "@/server/expressions/value";

/** A drifted config may hold any value where text belongs. It is shown as JSON, so it can be seen and mended. */
export function textOf(value: Value | undefined): string {
  if (value === undefined) return "";
  return typeof value === "string" ? value : stringifyJson(value);
}

export function itemsOf(value: Value | undefined): Value[] {
  return Array.isArray(value) ? value : [];
}

/** An emptied field is left out of the config, so that its default applies. */
export function unlessEmpty<Filled extends string | Value[]>(value: Filled): Filled | undefined {
  return value.length > 0 ? value : undefined;
}
