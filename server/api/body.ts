import { isUtf8 } from "node:buffer";
import { visitorOf } from "@/server/access/visitor";
import { depthOf, JsonError, MAX_JSON_DEPTH, parseJson } from "@/server/expressions/json";
import type { Value } from "@/server/expressions/value";
import { Refusal } from "@/server/foundations/refusal";
import { Share } from "@/server/foundations/share";
import { singleton } from "@/server/foundations/singleton";
import { BodyRoom } from "@/server/http/body-room";

export const MAX_BODY_BYTES = 5 * 1024 * 1024;

/** Half of it holds two of the largest uploads, as tRPC wraps them. */
const bodies = singleton(
  "request bodies",
  () => new Share(256 * 2 ** 20, { what: "large bodies", whose: "this address" }),
);

/** Reads no further than the limit, whatever Content-Length claims. */
export interface Body {
  bytes(maxBytes?: number): Promise<Buffer>;
  text(maxBytes?: number): Promise<string>;
}

/** Gives a handler its request's body, which counts against the sender's share of memory until the handler is done. */
export function withBody(
  handle: (request: Request, body: Body) => Promise<Response>,
): (request: Request) => Promise<Response> {
  return (request) => {
    const room = new BodyRoom(bodies, visitorOf(request.headers).client);
    const bytes = (maxBytes = MAX_BODY_BYTES) => readBytes(request, room, maxBytes);
    const text = async (maxBytes?: number) => readText(await bytes(maxBytes));
    return handle(request, { bytes, text }).finally(() => room.leave());
  };
}

async function readBytes(request: Request, room: BodyRoom, maxBytes: number): Promise<Buffer> {
  room.expect(Math.min(Number(request.headers.get("content-length")), maxBytes));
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
    room.hold(size);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function readText(bytes: Buffer): string {
  if (isUtf8(bytes)) return new TextDecoder().decode(bytes);
  throw new Refusal("malformed", "The body isn't UTF-8 text. Save it as UTF-8, and send it again.");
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
