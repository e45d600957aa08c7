import type { Inbound } from "../context";

/** ASCII with no quote, so that it can stand wherever the token stood. */
const HIDDEN = "HIDDEN";

/**
 * A call may quote its own URL, as GitHub's ping and some proxies' headers do. Whoever may only read the run
 * mustn't learn it there.
 */
export function hideToken(inbound: Inbound, token: string): Inbound {
  const hide = (text: string) => text.replaceAll(token, HIDDEN);
  const { headers, query, body } = inbound;
  const isQuoted =
    body.includes(token) ||
    query.includes(token) ||
    Object.values(headers).some((value) => value.includes(token));
  if (!isQuoted) return inbound;
  return {
    ...inbound,
    headers: Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, hide(value)])),
    query: hide(query),
    body: Buffer.from(hide(body.toString("latin1")), "latin1"),
  };
}
