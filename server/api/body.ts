import { Refusal } from "@/server/refusal";

export const MAX_BODY_BYTES = 5 * 1024 * 1024;

/** Reads no further than the limit, whatever Content-Length claims. */
export async function readBody(request: Request, maxBytes = MAX_BODY_BYTES): Promise<string> {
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
  return new TextDecoder().decode(Buffer.concat(chunks));
}
