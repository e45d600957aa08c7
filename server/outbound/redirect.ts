import { unescape } from "node:querystring";
import { StepFailure } from "@/server/nodes/failure";
import type { HttpRequest } from "@/server/nodes/ports";

export interface CallOptions {
  /** The only limit on how long the call takes. */
  signal: AbortSignal;
  /** Texts that must not reach another origin. */
  secrets?: Iterable<string>;
}

const MAX_REDIRECTS = 10;
const REDIRECTS = [301, 302, 303, 307, 308];

/** Any other header may hold a secret, whatever its name. */
const crossOriginHeaders = [
  "accept",
  "accept-language",
  "content-type",
  "idempotency-key",
  "range",
  "user-agent",
];

export function isRedirect(status: number, location: string | null | undefined): location is string {
  return Boolean(location) && REDIRECTS.includes(status);
}

/** The request that a redirect asks for. `count` is how many were followed before it. */
export function redirected(
  from: HttpRequest,
  { status, location, count }: { status: number; location: string; count: number },
  secrets: Iterable<string> = [],
): HttpRequest {
  const refuse = (what: string) =>
    new StepFailure("bad_redirect", `${from.url.host} redirected the call ${what}`);
  if (count >= MAX_REDIRECTS) throw refuse(`more than ${MAX_REDIRECTS} times. Check the URL.`);
  // A header comes as one character for each byte.
  const url = URL.parse(Buffer.from(location, "latin1").toString(), from.url.href);
  if (url?.protocol !== "https:" && url?.protocol !== "http:")
    throw refuse("to something that isn't an HTTP URL.");

  const next = { ...from, url, headers: { ...from.headers } };
  const becomesGet = status === 303 ? from.method !== "HEAD" : status <= 302 && from.method === "POST";
  if (becomesGet) {
    Object.assign(next, { method: "GET", body: undefined });
    delete next.headers["content-type"];
  }
  if (url.origin === from.url.origin) return next;

  const kept = Object.entries(next.headers).filter(([name]) => crossOriginHeaders.includes(name));
  next.headers = Object.fromEntries(kept);
  if (carriesAny(next, secrets)) {
    throw refuse(
      `to ${url.origin}, which would have taken a secret there. If you trust it, call it directly.`,
    );
  }
  return next;
}

/** A redirect often repeats the path and the query that it was called with. */
function carriesAny({ url, headers, body = "" }: HttpRequest, secrets: Iterable<string>): boolean {
  const text = [url.href, ...Object.values(headers), Buffer.from(body).toString()].join("\n");
  const spellings = [text, unescape(text), unescape(unescape(text)), unescape(text.replaceAll("+", " "))];
  return [...secrets].some((secret) => spellings.some((spelling) => spelling.includes(secret)));
}
