import type { ServerResponse } from "node:http";
import { encodeBody } from "@/server/http/encode-body";
import { FRAMING_HEADERS } from "@/server/http/headers";
import type { Reply } from "@/server/receivers/context";

/** A reply is a tenant's, and comes from the app's origin. These would act on all of that origin, or on its proxy. */
const originHeaders =
  /^(?:set-cookie2?|clear-site-data|strict-transport-security|alt-svc|nel|report-to|reporting-endpoints|service-worker-allowed|portico-run|x-accel-.*|x-sendfile)$/;

/** A page is shown as a stranger to the app's origin, with no script and no form. */
const SANDBOX = "sandbox";

export function writeReply(
  response: ServerResponse,
  { status, headers: given, body }: Reply,
  runId?: string,
): void {
  const headers: Record<string, string> = { "cache-control": "no-store" };
  for (const [written, value] of Object.entries(given ?? {})) {
    const name = written.toLowerCase();
    if (!FRAMING_HEADERS.has(name) && !originHeaders.test(name)) headers[name] = value;
  }
  headers["content-security-policy"] = SANDBOX;
  headers["x-content-type-options"] = "nosniff";
  if (runId) headers["portico-run"] = runId;

  if (status === 204 || status === 304) {
    response.writeHead(status, headers).end();
    return;
  }

  let bytes = Buffer.alloc(0);
  if (body !== undefined) {
    const { text, contentType } = encodeBody(body, headers["content-type"]);
    headers["content-type"] = servedType(contentType);
    bytes = Buffer.from(text);
  }
  headers["content-length"] = String(bytes.length);
  response.writeHead(status, headers).end(bytes);
}

function servedType(contentType: string): string {
  // With a script's type, a page of the app could be tricked into loading it as its own.
  if (/script/i.test(contentType)) return "text/plain; charset=utf-8";
  // A browser told no charset would guess one.
  return /^text\/[^;]*$/i.test(contentType) ? `${contentType}; charset=utf-8` : contentType;
}
