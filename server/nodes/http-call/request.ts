import type { ValueObject } from "@/server/expressions/value";
import { encodeBody } from "@/server/http/encode-body";
import { plainHeaders } from "@/server/http/headers";
import { isCredential, MASK, maskCredentials } from "@/server/http/mask";
import { StepFailure } from "../failure";
import type { HttpRequest } from "../ports";
import type { HttpCallConfig } from "./fields";

/** A request before its secrets are added. A secret URL is one of them, so it may have no URL yet. */
export type PlainRequest = Omit<HttpRequest, "url"> & { url?: URL };

export function buildRequest(config: HttpCallConfig, idempotencyKey: string): PlainRequest {
  const headers = plainHeaders(config.headers ?? {});
  headers["idempotency-key"] ??= idempotencyKey;
  headers.accept ??= "application/json, */*;q=0.8";

  const url = config.url === undefined ? undefined : parseUrl(config.url);
  const request: PlainRequest = { url, method: config.method, headers };
  if (config.body !== undefined) {
    const { text, contentType } = encodeBody(config.body, headers["content-type"], config.body_format);
    headers["content-type"] = contentType;
    request.body = text;
  }
  return request;
}

/** The request as the trace shows it, with whatever looks like a credential masked. */
export function showRequest({ method, url, headers, body }: HttpCallConfig): ValueObject {
  const shown: ValueObject = { method, url: url === undefined ? MASK : showUrl(url) };
  if (headers) shown.headers = maskCredentials(headers);
  if (body !== undefined) shown.body = body;
  return shown;
}

export function showUrl(url: string): string {
  return url
    .replace(/^([^/]*\/\/)[^/?#]*@/, `$1${MASK}@`)
    .replace(/([?&])([^=&#?]+)=[^&#]*/g, (pair, mark, name) =>
      isCredential(name) ? `${mark}${name}=${MASK}` : pair,
    );
}

function parseUrl(text: string): URL {
  const url = URL.parse(text);
  if (url?.protocol === "https:" || url?.protocol === "http:") return url;
  throw new StepFailure(
    "bad_url",
    `"${showUrl(text).slice(0, 200)}" isn't an http:// or https:// URL. A value that is a whole URL goes in raw().`,
  );
}
