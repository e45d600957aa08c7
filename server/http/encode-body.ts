import { stringifyJson } from "@/server/expressions/json";
import { isObject, type Value } from "@/server/expressions/value";
import { formatOf } from "./media-type";

export type BodyFormat = "auto" | "json" | "form" | "text";

const contentTypes = {
  json: "application/json",
  form: "application/x-www-form-urlencoded",
  text: "text/plain; charset=utf-8",
};

/** `auto` follows the content type where one is given; otherwise text goes as text, and the rest as JSON. */
export function encodeBody(body: Value, contentType: string | undefined, chosen: BodyFormat = "auto") {
  const format = chosen === "auto" ? formatFor(body, contentType) : chosen;
  return { text: encoders[format](body), contentType: contentType ?? contentTypes[format] };
}

function formatFor(body: Value, contentType: string | undefined) {
  if (contentType === undefined) return typeof body === "string" ? "text" : "json";
  const format = formatOf(contentType);
  return format === "json" || format === "form" ? format : "text";
}

const encoders = {
  json: (body: Value) => stringifyJson(body),
  text: asText,
  form(body: Value) {
    if (!isObject(body)) return asText(body);
    const pairs = Object.entries(body).flatMap(([name, value]) => formPairs(name, value));
    return new URLSearchParams(pairs).toString();
  },
};

function asText(value: Value): string {
  if (value === null) return "";
  return typeof value === "string" ? value : stringifyJson(value);
}

/** A list of plain values repeats its name. What is nested is named with brackets: `items[0][price]`. */
function formPairs(name: string, value: Value): string[][] {
  if (typeof value !== "object" || value === null) return [[name, asText(value)]];
  if (Array.isArray(value) && value.every((item) => typeof item !== "object")) {
    return value.map((item) => [name, asText(item)]);
  }
  return Object.entries(value).flatMap(([inner, item]) => formPairs(`${name}[${inner}]`, item));
}
