import type { ErrorObject } from "ajv";
import { stringifyJson } from "@/server/expressions/json";
import { isObject, type Value } from "@/server/expressions/value";

/** Ajv's error as a sentence, with the path written as an expression would read it. It quotes no value sent. */
export function describeMisfit(error: ErrorObject, value: Value, name: string): string {
  const steps = error.instancePath
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
  const at = (...more: string[]) => name + pathIn(value, [...steps, ...more]);

  switch (error.keyword) {
    case "required":
      return `${at(error.params.missingProperty)} is missing.`;
    case "additionalProperties":
      return `${at(error.params.additionalProperty)} isn't allowed.`;
    case "enum":
      return `${at()} must be one of ${stringifyJson(error.params.allowedValues)}.`;
    case "const":
      return `${at()} must be ${stringifyJson(error.params.allowedValue)}.`;
    case "type":
      return `${at()} must be of type ${[error.params.type].flat().join(" or ")}.`;
    default:
      return `${at()} ${error.message ?? "doesn't fit"}.`;
  }
}

function pathIn(value: Value | undefined, [step, ...rest]: string[]): string {
  if (step === undefined) return "";
  if (Array.isArray(value)) return `[${step}]${pathIn(value[Number(step)], rest)}`;
  const written = /^[a-z_]\w*$/i.test(step) ? `.${step}` : `[${stringifyJson(step)}]`;
  return written + pathIn(isObject(value) ? value[step] : undefined, rest);
}
