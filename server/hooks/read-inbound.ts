import type { IncomingMessage } from "node:http";
import { setImmediate as nextTurn } from "node:timers/promises";
import { MAX_BODY_BYTES } from "@/server/api/body";
import { Refusal } from "@/server/foundations/refusal";
import { decompress, ENCODINGS, isCompressed } from "@/server/http/decompress";
import { plainHeaders } from "@/server/http/headers";
import type { Inbound } from "@/server/receivers/context";
import type { Room } from "./room";

export async function readInbound(request: IncomingMessage, query: string, room: Room): Promise<Inbound> {
  const headers = plainHeaders(request.headers);
  const announced = Number(headers["content-length"]);
  if (announced > MAX_BODY_BYTES) throw tooLarge();
  room.expect(announced);

  const sent = await readBytes(request, room);
  room.enter();
  const encoding = headers["content-encoding"];
  const isPlain = !encoding || encoding === "identity" || sent.length === 0;
  return {
    method: request.method ?? "GET",
    headers,
    query,
    body: isPlain ? sent : await room.grow(() => expand(sent, encoding)),
  };
}

/**
 * Reads and drops the rest of a refused call: closing its connection would lose the refusal on its way.
 * Left to itself, Node would take megabytes from each such connection in every turn of the event loop.
 */
export async function dropRest(request: IncomingMessage): Promise<void> {
  const chunks = request.iterator({ destroyOnReturn: false });
  try {
    while (!(await chunks.next()).done) await nextTurn();
  } catch {
    // The sender has hung up.
  }
}

function readBytes(request: IncomingMessage, room: Room): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on("data", function keep(chunk: Buffer) {
      size += chunk.length;
      try {
        if (size > MAX_BODY_BYTES) throw tooLarge();
        room.hold(size);
        chunks.push(chunk);
      } catch (refusal) {
        request.off("data", keep);
        chunks.length = 0;
        reject(refusal);
      }
    });
    request.on("end", () => resolve(Buffer.concat(chunks.splice(0))));
    const cutOff = () => reject(new Refusal("malformed", "The connection ended before the body did."));
    request.on("error", cutOff);
    if (request.destroyed) cutOff();
  });
}

async function expand(bytes: Buffer, encoding: string): Promise<Buffer> {
  if (!isCompressed(bytes, encoding)) {
    throw new Refusal(
      "malformed",
      `This Content-Encoding isn't supported. Use one of ${ENCODINGS}, or none.`,
    );
  }
  const body = await decompress(bytes, encoding, MAX_BODY_BYTES);
  if (body === "too_large") throw tooLarge();
  if (body === "corrupt")
    throw new Refusal("malformed", `The body isn't valid ${encoding}. Check Content-Encoding.`);
  return body;
}

function tooLarge(): Refusal {
  return new Refusal("too_large", "The body is larger than 5 MB. Send less at once, or a link to the data.");
}
