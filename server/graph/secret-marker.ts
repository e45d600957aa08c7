import { isObject, type Value } from "@/server/expressions/value";

/** How a saved secret reads back. */
export function isSavedMarker(value: Value | undefined): boolean {
  return isObject(value) && value.saved === true && Object.keys(value).length === 1;
}

/** Text sets a secret, `""` and the marker keep it, and null deletes it. */
export function isSecretWrite(value: Value | undefined): boolean {
  return typeof value === "string" || value === null || isSavedMarker(value);
}

export function holdsSecret(value: Value | undefined): boolean {
  return isSavedMarker(value) || (typeof value === "string" && value !== "");
}
