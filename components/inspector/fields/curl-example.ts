import { stringifyJson } from "@/server/expressions/json";
import { typeOfShape } from "@/server/expressions/shape";
import { placeholderOf } from "@/server/expressions/type-rules";
import { isObject, type Value } from "@/server/expressions/value";

/** A payload that fits the receiver's shape, if it has one. */
export function examplePayload(shape: Value | undefined): Value {
  return isObject(shape) ? placeholderOf(typeOfShape(shape)) : { message: "Hello" };
}

/** A call that can be pasted into a POSIX shell, whatever the payload holds. */
export function curlExample(url: string, payload: Value): string {
  const quoted = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;
  const lines = [
    `curl ${quoted(url)}`,
    "-H 'Content-Type: application/json'",
    `-d ${quoted(stringifyJson(payload))}`,
  ];
  return lines.join(" \\\n  ");
}
