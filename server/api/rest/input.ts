import { fieldsOf, type JsonSchema } from "@/server/access/json-schema";
import { isObject, type Value, type ValueObject } from "@/server/expressions/value";
import { Refusal } from "@/server/foundations/refusal";
import { parseJsonBody, type Body } from "../body";
import type { Route } from "./route";

/** The query, the body and the path as one object. The path wins, so a body can't name another target. */
export async function inputOf(
  url: string,
  body: Body,
  { useCase, bytes }: Route,
  path: Record<string, string>,
) {
  const query = new URL(url).searchParams;
  const input: ValueObject = bytes
    ? { [bytes]: (await body.bytes(useCase.maxBodyBytes)).toString("base64") }
    : parseBody(await body.text(useCase.maxBodyBytes));

  for (const [name, schema] of fieldsOf(useCase.input)) {
    const text = path[name] ?? (Object.hasOwn(input, name) ? null : query.get(name));
    if (text === null) continue;
    input[name] = schema.type === "array" ? query.getAll(name) : fromText(text, schema);
  }
  return input;
}

/** Text that doesn't fit is left as it is, for the use case to refuse by name. */
function fromText(text: string, { type }: JsonSchema): Value {
  if (type === "boolean" && /^(true|false)$/.test(text)) return text === "true";
  if ((type === "integer" || type === "number") && /^-?\d+(\.\d+)?$/.test(text)) return Number(text);
  return text;
}

function parseBody(text: string): ValueObject {
  const body = text.trim() === "" ? {} : parseJsonBody(text);
  if (!isObject(body)) {
    throw new Refusal("invalid", "The body must be a JSON object.", { code: "invalid_input" });
  }
  return body;
}
