import { depthOf, JsonError, MAX_JSON_DEPTH, parseJson } from "@/server/expressions/json";
import type { Value } from "@/server/expressions/value";
import { Refusal } from "@/server/foundations/refusal";

export const MAX_BODY_BYTES = 5 * 1024 * 1024;

/** Reads no further than the limit, whatever Content-Length claims. */
export async function readBytes(request: Request, maxBytes = MAX_BODY_BYTES): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length;
    if (size > maxBytes) {
      throw new Refusal(
        "too_large",
        `The request is larger than ${maxBytes / 2 ** 20} MB. Send less at once.`,
      );
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function readBody(request: Request, maxBytes?: number): Promise<string> {
  return new TextDecoder().decode(await readBytes(request, maxBytes));
}

export function parseJsonBody(text: string): Value {
  let body: Value;
  try {
    body = parseJson(text);
  } catch (error) {
    throw error instanceof JsonError
      ? new Refusal("malformed", `The body can't be read. ${error.message}`)
      : error;
  }
  if (depthOf(body) > MAX_JSON_DEPTH) {
    throw new Refusal("malformed", `The body is nested more than ${MAX_JSON_DEPTH} levels deep. Flatten it.`);
  }
  return body;
}
