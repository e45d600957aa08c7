import { ENCODINGS } from "@/server/http/decompress";
import { FRAMING_HEADERS } from "@/server/http/headers";

/** A request's headers as they are sent. `Host` is the URL's, or it could steer a secret to a neighbouring site. */
export function wireHeaders(given: Record<string, string>): Record<string, string> {
  const headers: Record<string, string> = { "user-agent": "Portico" };
  for (const [name, value] of Object.entries(given)) {
    if (name !== "host" && !FRAMING_HEADERS.has(name)) headers[name] = value;
  }
  headers["accept-encoding"] = ENCODINGS;
  return headers;
}
