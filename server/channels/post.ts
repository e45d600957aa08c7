import { JsonError, parseJson, stringifyJson } from "@/server/expressions/json";
import type { Value } from "@/server/expressions/value";
import { callFailure } from "@/server/outbound/failures";

/**
 * Calls a channel's API. Its address is the operator's, not a tenant's, so the outbound guard doesn't apply.
 * The body is undefined where it isn't JSON, as from a proxy.
 */
export async function postJson(
  url: URL,
  body: object,
  signal: AbortSignal,
): Promise<{ status: number; body?: Value }> {
  let status = 0;
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: stringifyJson(body),
      redirect: "manual",
      signal,
    });
    ({ status } = response);
    return { status, body: parseJson(await response.text()) };
  } catch (error) {
    if (error instanceof JsonError) return { status };
    throw callFailure(error, url);
  }
}
