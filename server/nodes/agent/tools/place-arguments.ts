import { toText } from "@/server/expressions/placement";
import { isObject, ownField, type Value, type ValueObject } from "@/server/expressions/value";
import { declaredParameters, PARAMETER_SLOT, splitAtPath } from "@/server/graph/url-parameters";
import { StepFailure } from "../../failure";

interface Target {
  url: string;
  method: string;
  body?: Value;
  parameters?: ValueObject;
}

/**
 * Puts the model's arguments into a call: at `{name}` in the URL, and the others in the query or the body.
 * Only declared ones are sent, and none can change the host, leave its path segment or replace a fixed value.
 */
export function placeArguments(target: Target, input: ValueObject): { url: string; body?: Value } {
  const declared = declaredParameters(target.parameters);
  const rest = new Map(Object.entries(input).filter(([name]) => declared.includes(name)));

  const { origin, path } = splitAtPath(target.url);
  if (origin === "" || origin.includes("{"))
    throw new StepFailure(
      "bad_url",
      "A tool's URL has to spell out its scheme and host. Put parameters after them.",
    );
  const filled = path.replace(PARAMETER_SLOT, (slot, name: string) => {
    if (!declared.includes(name)) return slot;
    rest.delete(name);
    return segment(name, ownField(input, name) ?? null);
  });

  const url = origin + filled;
  const fixed = target.body;
  if (target.method === "GET" || target.method === "DELETE")
    return { url: withQuery(url, rest), body: fixed };
  if (fixed === undefined || isObject(fixed)) return { url, body: { ...Object.fromEntries(rest), ...fixed } };
  return { url: withQuery(url, rest), body: fixed };
}

function segment(name: string, value: Value): string {
  const text = toText(value);
  // A URL's parser would read these as steps up the path, encoded or not.
  if (/^\.{0,2}$/.test(text))
    throw new StepFailure("bad_tool_call", `"${name}" can't be empty, or only dots.`);
  return encode(text);
}

function withQuery(url: string, values: Map<string, Value>): string {
  const fixed = new URLSearchParams(url.split("?")[1]);
  const pairs = [...values]
    .filter(([name, value]) => value !== null && !fixed.has(name))
    .flatMap(([name, value]) => [value].flat().map((item) => `${encode(name)}=${encode(toText(item))}`));
  if (pairs.length === 0) return url;
  return `${url}${url.includes("?") ? "&" : "?"}${pairs.join("&")}`;
}

function encode(text: string): string {
  return encodeURIComponent(text.toWellFormed());
}
