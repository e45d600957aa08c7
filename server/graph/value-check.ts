import { isObject, type Value } from "@/server/expressions/value";
import { describeValue } from "@/server/expressions/wording";
import type { Field, FieldOf } from "./contract";
import { formatFault } from "./formats";
import type { Fault } from "./problem";
import { isSecretWrite } from "./secret-marker";
import { shapeFault } from "./shape-check";
import { quote } from "./wording";

const MAX_ITEMS = { list: 500, receivers: 50 };

/** What is wrong with one field's own value, apart from its items. The message goes on from the field's path. */
export function valueFault(field: Field, value: Value): Fault | undefined {
  switch (field.kind) {
    case "text":
      if (typeof value !== "string") return wrongSort(value, "text");
      return field.format && badFormat(field.format, value);
    case "number":
      return numberFault(field, value);
    case "boolean":
      return typeof value === "boolean" ? undefined : wrongSort(value, "true or false");
    case "choice":
      return choiceFault(field.choices, value);
    case "strings":
      return textsFault(value, "a list of texts");
    case "template":
      return templateFault(field, value);
    case "expression":
    case "condition":
      return typeof value === "string" ? undefined : wrongSort(value, "an expression, written as text");
    case "key":
      if (typeof value !== "string") return wrongSort(value, "a key's name, such as exchange.total");
      return field.reads && /^(input|exchange)(\.\w+)+$/.test(value) ? undefined : badFormat("key", value);
    case "secret":
      if (isSecretWrite(value)) return undefined;
      return wrongSort(value, 'text to set the secret, {"saved": true} to keep it, or null to delete it');
    case "reference":
      if (field.multiple) return textsFault(value, `a list of ${field.to} ids`);
      if (value === "") return { message: "is empty", fix: `Choose a ${field.to}, or leave it out.` };
      return typeof value === "string" ? undefined : wrongSort(value, `the id of a ${field.to}`);
    case "shape":
      return unusableShape(value);
    case "list":
    case "receivers":
      return listFault(value, MAX_ITEMS[field.kind]);
  }
}

/** It leaves the value out, which might be a secret. */
export function wrongSort(value: Value, wanted: string): Fault {
  return { message: `is ${describeValue(value)}; give ${wanted}`, fix: `Give ${wanted}.` };
}

export function choiceFault(choices: readonly string[], value: Value): Fault | undefined {
  if (choices.some((choice) => choice === value)) return undefined;
  const allowed = `one of ${choices.join(", ")}`;
  return { message: `is ${quote(value)}; use ${allowed}`, fix: `Use ${allowed}.` };
}

function badFormat(format: Parameters<typeof formatFault>[0], text: string): Fault | undefined {
  const fault = formatFault(format, text);
  return fault && { message: `is ${quote(text)}, ${fault.message}`, fix: fault.fix };
}

function numberFault(field: FieldOf<"number">, value: Value): Fault | undefined {
  const wanted = describeNumber(field);
  if (typeof value !== "number" && typeof value !== "bigint") return wrongSort(value, wanted);
  const { min = -Number.MAX_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER } = field;
  if (value >= min && value <= max && (!field.integer || Number.isInteger(value))) return undefined;
  return { message: `is ${quote(value)}; use ${wanted}`, fix: `Use ${wanted}.` };
}

export function describeNumber({ integer, min, max }: FieldOf<"number">): string {
  const from = min === undefined ? "" : ` from ${min.toLocaleString("en")}`;
  const to = max === undefined ? "" : ` up to ${max.toLocaleString("en")}`;
  return `${integer ? "a whole number" : "a number"}${from}${to}`;
}

function listFault(value: Value, limit: number): Fault | undefined {
  if (!Array.isArray(value)) return wrongSort(value, "a list");
  if (value.length <= limit) return undefined;
  return {
    message: `has ${value.length} items, and takes at most ${limit}`,
    fix: "Remove some, or split the work.",
  };
}

function textsFault(value: Value, wanted: string): Fault | undefined {
  if (!Array.isArray(value)) return wrongSort(value, wanted);
  const seen = new Set<Value>();
  for (const item of value) {
    if (typeof item !== "string") return { message: `holds ${describeValue(item)}`, fix: `Give ${wanted}.` };
    if (item === "") return { message: "holds an empty text", fix: "Fill it in, or remove it." };
    if (seen.has(item)) return { message: `holds ${quote(item)} twice`, fix: "Remove one of them." };
    seen.add(item);
  }
  return undefined;
}

function templateFault({ placement }: FieldOf<"template">, value: Value): Fault | undefined {
  if (placement === "value" || placement === "text") return undefined;
  if (placement === "url") return typeof value === "string" ? undefined : wrongSort(value, "text");

  if (typeof value === "string" && value.includes("{{")) return undefined;
  if (!isObject(value)) return wrongSort(value, "an object of header names and values");
  for (const name of Object.keys(value)) {
    const fault = formatFault("header", name);
    if (fault) return { message: `has ${quote(name)}, ${fault.message}`, fix: fault.fix };
  }
  return undefined;
}

function unusableShape(value: Value): Fault | undefined {
  if (!isObject(value)) return wrongSort(value, 'a JSON Schema, such as {"type": "object"}');
  const fault = shapeFault(value);
  return fault && { message: `isn't a usable JSON Schema: ${fault.message}`, fix: fault.fix };
}
