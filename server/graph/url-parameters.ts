import { isObject, type Value } from "@/server/expressions/value";

/** Where a model's argument goes in a URL: `{order}`. */
export const PARAMETER_SLOT = /\{([^{}]+)\}/g;

export function declaredParameters(shape: Value | undefined): string[] {
  return isObject(shape) && isObject(shape.properties) ? Object.keys(shape.properties) : [];
}

/** `path` has the query too. `origin` is empty where the URL has no scheme. */
export function splitAtPath(url: string): { origin: string; path: string } {
  const [, origin = "", path = ""] = /^(\s*\w+:[/\\]*[^/\\?#]*)?([^#]*)/.exec(url) ?? [];
  return { origin, path };
}
