import type { Dispatcher } from "undici";
import { isMemoryShort, LARGE_BYTES } from "@/server/foundations/memory";
import { decompress, isCompressed } from "@/server/http/decompress";
import { plainHeaders } from "@/server/http/headers";
import { outOfMemory, StepFailure } from "@/server/nodes/failure";
import type { HttpRequest, HttpResponse } from "@/server/nodes/ports";
import { guardedAgent } from "./agent";
import { callFailure, MAX_RESPONSE_BYTES, responseTooLarge } from "./failures";
import { isRedirect, redirected, type CallOptions } from "./redirect";
import { wireHeaders } from "./wire-headers";

/** One call, read whole. Any status is an answer; an abort throws the signal's reason, and the rest a StepFailure. */
export async function guardedRequest(
  first: HttpRequest,
  { signal, secrets }: CallOptions,
): Promise<HttpResponse> {
  let request = first;
  for (let count = 0; ; count++) {
    signal.throwIfAborted();
    const response = await exchange(request, signal);
    const { status, headers, body } = response;
    const { location, "content-encoding": encoding } = headers;

    if (isRedirect(status, location)) request = redirected(request, { status, location, count }, secrets);
    else if (isCompressed(body, encoding))
      return { status, headers, body: await expand(body, encoding, request.url) };
    else return response;
  }
}

/** On undici's lowest interface, which makes no stream for a body that is read whole anyway. */
function exchange({ url, method, headers, body }: HttpRequest, signal: AbortSignal): Promise<HttpResponse> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    let head = { status: 0, headers: {} };
    let started: Dispatcher.DispatchController | undefined;

    const abort = () => {
      reject(signal.reason);
      started?.abort(signal.reason);
    };
    signal.addEventListener("abort", abort);

    guardedAgent().dispatch(
      { origin: url.origin, path: url.pathname + url.search, method, headers: wireHeaders(headers), body },
      {
        onRequestStart(controller) {
          started = controller;
          if (signal.aborted) abort();
        },
        onResponseStart(_controller, status, received) {
          head = { status, headers: plainHeaders(received) };
        },
        onResponseData(controller, chunk) {
          size += chunk.length;
          if (size > MAX_RESPONSE_BYTES) controller.abort(responseTooLarge(url));
          else if (size > LARGE_BYTES && isMemoryShort()) controller.abort(outOfMemory());
          else chunks.push(chunk);
        },
        onResponseEnd() {
          signal.removeEventListener("abort", abort);
          resolve({ status: head.status, headers: head.headers, body: Buffer.concat(chunks) });
        },
        onResponseError(_controller, error) {
          signal.removeEventListener("abort", abort);
          reject(callFailure(error, url));
        },
      },
    );
  });
}

async function expand(bytes: Buffer, encoding: string, url: URL): Promise<Buffer> {
  const body = await decompress(bytes, encoding, MAX_RESPONSE_BYTES);
  if (body === "too_large") throw responseTooLarge(url);
  if (body === "corrupt") {
    throw new StepFailure(
      "bad_response",
      `${url.host} called its answer ${encoding}, and it can't be decompressed.`,
    );
  }
  return body;
}
