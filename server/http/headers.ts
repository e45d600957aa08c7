type Given = Record<string, string | string[] | undefined>;

/** They describe one connection or one framing of a body, so only the code that writes the message sets them. */
export const FRAMING_HEADERS = new Set([
  "connection",
  "content-encoding",
  "content-length",
  "expect",
  "keep-alive",
  "proxy-connection",
  "te",
  "trailer",
  "transfer-encoding",
  "upgrade",
]);

/** With names in lower case, and a repeated header's values joined. */
export function plainHeaders(given: Given): Record<string, string> {
  const headers: Record<string, string> = {};
  for (const name in given) {
    const value = given[name];
    if (value !== undefined) headers[name.toLowerCase()] = Array.isArray(value) ? value.join(", ") : value;
  }
  return headers;
}
