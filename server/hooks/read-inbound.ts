import type { IncomingMessage } from "node:http";
import { MAX_BODY_BYTES } from "@/server/api/body";
import { decompress, ENCODINGS, isCompressed } from "@/server/http/decompress";
import { plainHeaders } from "@/server/http/headers";
import type { Inbound } from "@/server/receivers/context";
import { Refusal } from "@/server/refusal";

export async function readInbound(request: IncomingMessage, query: string): Promise<Inbound> {
  const headers = plainHeaders(request.headers);
  if (Number(headers["content-length"]) > MAX_BODY_BYTES) throw tooLarge();

  const sent = await readBytes(request);
  const encoding = headers["content-encoding"];
  const isPlain = !encoding || encoding === "identity" || sent.length === 0;
  return {
    method: request.method ?? "GET",
    headers,
    query,
    body: isPlain ? sent : await expand(sent, encoding),
  };
}

/** Past the limit the rest is read and dropped: closing the connection would lose the refusal on its way. */
function readBytes(request: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on("data", function keep(chunk: Buffer) {
      size += chunk.length;
      chunks.push(chunk);
      if (size <= MAX_BODY_BYTES) return;
      request.off("data", keep);
      chunks.length = 0;
      reject(tooLarge());
    });
    request.on("end", () => resolve(Buffer.concat(chunks)));
    request.on("error", () => reject(new Refusal("malformed", "The connection ended before the body did.")));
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
