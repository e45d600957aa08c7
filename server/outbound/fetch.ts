import { fetch as send, type Response as Received } from "undici";
import { StepFailure } from "@/server/nodes/failure";
import type { HttpRequest } from "@/server/nodes/ports";
import { guardedAgent } from "./agent";
import { callFailure, MAX_RESPONSE_BYTES, responseTooLarge } from "./failures";
import { isRedirect, redirected, type CallOptions } from "./redirect";
import { wireHeaders } from "./wire-headers";

/** A `fetch` for libraries, with the guard, the limit and the failures of `guardedRequest`. Its response streams. */
export function guardedFetch(options: CallOptions): typeof fetch {
  return async (input, init) => {
    const given = new Request(input, init);
    const own = init?.signal ?? (input instanceof Request ? input.signal : undefined);
    const signal = own ? AbortSignal.any([options.signal, own]) : options.signal;

    let request = await readRequest(given);
    for (let count = 0; ; count++) {
      const { url, method, headers, body } = request;
      const failure = (error: unknown): unknown => (signal.aborted ? signal.reason : callFailure(error, url));
      const received = await send(url, {
        method,
        headers: wireHeaders(headers),
        body,
        signal,
        redirect: "manual",
        dispatcher: guardedAgent(),
      }).catch((error: unknown) => Promise.reject(failure(error)));

      const { status } = received;
      const location = received.headers.get("location");
      if (given.redirect === "manual" || !isRedirect(status, location))
        return limited(received, url, failure);

      await received.body?.cancel();
      if (given.redirect === "error") {
        throw new StepFailure(
          "bad_redirect",
          `${url.host} redirected the call. Use the URL that it moved to.`,
        );
      }
      request = redirected(request, { status, location, count }, options.secrets);
    }
  };
}

async function readRequest(given: Request): Promise<HttpRequest> {
  const url = new URL(given.url);
  if (url.protocol !== "https:" && url.protocol !== "http:") {
    throw new StepFailure("bad_url", "Only http:// and https:// URLs can be called.");
  }
  const body = given.body ? new Uint8Array(await given.arrayBuffer()) : undefined;
  return { url, method: given.method, headers: Object.fromEntries(given.headers), body };
}

/** The chunks are decompressed by now, so the limit holds for what they expand to. */
function limited(received: Received, url: URL, failure: (error: unknown) => unknown): Response {
  const reader = received.body?.getReader();
  let size = 0;
  const body =
    reader &&
    new ReadableStream<Uint8Array>({
      async pull(controller) {
        const { done, value } = await reader.read().catch((error: unknown) => Promise.reject(failure(error)));
        if (done) return controller.close();
        size += value.length;
        if (size <= MAX_RESPONSE_BYTES) return controller.enqueue(value);
        await reader.cancel();
        throw responseTooLarge(url);
      },
      cancel: (reason) => reader.cancel(reason),
    });

  const { status, statusText } = received;
  const response = new Response(body, { status, statusText, headers: [...received.headers] });
  return Object.defineProperty(response, "url", { value: url.href });
}
