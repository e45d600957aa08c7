import { ReadableStream as NodeStream } from "node:stream/web";
import type { Download } from "@/server/access/download";

export function downloadResponse({ filename, chunks }: Download): Response {
  // Node's stream is the global one, but only its own type knows `from`.
  const text = NodeStream.from(chunks) as ReadableStream<string>;
  return new Response(text.pipeThrough(new TextEncoderStream()), {
    headers: {
      "content-type": "application/json; charset=utf-8",
      "content-disposition": `attachment; filename="${filename}"`,
      "cache-control": "no-store",
    },
  });
}
