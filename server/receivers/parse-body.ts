import { JsonError, parseJson } from "@/server/expressions/json";
import { isObject, type Value, type ValueObject } from "@/server/expressions/value";
import { hasMemoryToParse } from "@/server/foundations/memory";
import { Refusal } from "@/server/foundations/refusal";
import { fileValue, isBinary } from "@/server/http/binary";
import { decodeText } from "@/server/http/decode-text";
import { charsetOf, formatOf } from "@/server/http/media-type";
import type { Inbound } from "./context";

/** JSON as its value, a form as an object, NDJSON as a list, binary data as a file, and the rest as text. */
export function parseBody({ headers, body }: Inbound): Value | Promise<Value> {
  if (body.length === 0) return "";
  if (!hasMemoryToParse(body)) {
    const message = "The server has too little memory left for a body of this size. Send it again shortly.";
    throw new Refusal("unavailable", message, { code: "overloaded" });
  }
  const contentType = headers["content-type"] ?? "";
  const charset = charsetOf(contentType);

  switch (formatOf(contentType)) {
    case "json":
      return readJson(decode(body, charset));
    case "ndjson":
      return readLines(decode(body, charset));
    case "form": {
      // `curl -d` calls any body a form. A real form would have escaped its brace.
      const bytes = body.toString("latin1");
      const isJson = /^(?:\xef\xbb\xbf)?\s*[{[]/.test(bytes);
      return isJson ? readJson(decode(body, charset)) : unwrapPayload(parseForm(bytes, charset));
    }
    case "multipart":
      return readMultipart(body, contentType);
    case "text":
      return isBinary(body, contentType) ? fileValue(body, contentType) : decode(body, charset);
  }
}

/** Takes a form or a query string, with one character for each byte. */
export function parseForm(bytes: string, charset = "utf-8"): ValueObject {
  if (bytes === "") return {};
  const unescape = (part: string) => {
    if (!/[%+\x80-\xff]/.test(part)) return part;
    const plain = part
      .replaceAll("+", " ")
      .replace(/%[\da-f]{2}/gi, (escape) => String.fromCharCode(parseInt(escape.slice(1), 16)));
    return decode(Buffer.from(plain, "latin1"), charset);
  };
  const pairs = bytes.split("&").filter(Boolean);
  return groupByName(
    pairs.map((pair) => {
      const [name = "", ...value] = pair.split("=");
      return [unescape(name), unescape(value.join("="))];
    }),
  );
}

/** GitHub and Slack can send an event as a form whose only field, `payload`, holds its JSON. */
function unwrapPayload(form: ValueObject): ValueObject {
  const { payload, ...others } = form;
  if (typeof payload !== "string" || Object.keys(others).length > 0) return form;
  try {
    const event = parseJson(payload);
    return isObject(event) ? event : form;
  } catch (error) {
    if (error instanceof JsonError) return form;
    throw error;
  }
}

function decode(bytes: Buffer, charset: string): string {
  try {
    return decodeText(bytes, charset, "strict");
  } catch {
    throw new Refusal(
      "malformed",
      `What was sent can't be read as ${charset} text. Send UTF-8, or name its charset in Content-Type.`,
    );
  }
}

function readJson(text: string, line?: number): Value {
  try {
    return parseJson(text);
  } catch (error) {
    if (!(error instanceof JsonError)) throw error;
    const reason = line ? error.message.replace("line 1", `line ${line}`) : error.message;
    throw new Refusal("malformed", `The body can't be read. ${reason}`);
  }
}

function readLines(text: string): Value[] {
  return text.split("\n").flatMap((line, index) => (line.trim() ? [readJson(line, index + 1)] : []));
}

async function readMultipart(body: Buffer, contentType: string): Promise<ValueObject> {
  const form = await new Response(new Uint8Array(body), { headers: { "content-type": contentType } })
    .formData()
    .catch(() => {
      throw new Refusal("malformed", "The body isn't valid multipart. Check the boundary in Content-Type.");
    });

  const entries: [string, Value][] = [];
  for (const [name, part] of form)
    entries.push([name, typeof part === "string" ? part : await readFile(part)]);
  return groupByName(entries);
}

async function readFile(file: File): Promise<ValueObject> {
  return { filename: file.name, ...fileValue(Buffer.from(await file.arrayBuffer()), file.type) };
}

/** A name that is repeated becomes a list. */
function groupByName(entries: [string, Value][]): ValueObject {
  const groups = new Map<string, [Value, ...Value[]]>();
  for (const [name, value] of entries) {
    const group = groups.get(name);
    if (group) group.push(value);
    else groups.set(name, [value]);
  }
  return Object.fromEntries([...groups].map(([name, group]) => [name, group.length > 1 ? group : group[0]]));
}
