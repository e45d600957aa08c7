import { STATUS_CODES } from "node:http";
import { depthOf, MAX_JSON_DEPTH, parseJson } from "@/server/expressions/json";
import type { Value } from "@/server/expressions/value";
import { hasMemoryToParse } from "@/server/foundations/memory";
import { fileValue, isBinary } from "@/server/http/binary";
import { decodeText } from "@/server/http/decode-text";
import { MASK } from "@/server/http/mask";
import { charsetOf, formatOf } from "@/server/http/media-type";
import { isRetryable, retryAfterSeconds } from "@/server/http/retry";
import { outOfMemory, StepFailure } from "../failure";
import type { HttpResponse } from "../ports";

export type CallResult = { status: number; headers: Record<string, string>; body: Value };

/** Gives a 2xx response as the node's key. Any other fails the step. */
export function readResponse({ status, headers, body: bytes }: HttpResponse, host: string): CallResult {
  if (!hasMemoryToParse(bytes)) throw outOfMemory();
  const body = readBody(bytes, headers["content-type"]);
  if (status >= 200 && status < 300) {
    return { status, headers: "set-cookie" in headers ? { ...headers, "set-cookie": MASK } : headers, body };
  }

  const reason = `${status} ${STATUS_CODES[status] ?? ""}`.trim();
  throw new StepFailure("http_status", `${host} answered ${reason}. ${adviceOn(status)}`, {
    retryable: isRetryable(status),
    retryAfterSeconds: retryAfterSeconds(headers["retry-after"], Date.now()),
    details: { status, body },
  });
}

function adviceOn(status: number): string {
  if (status === 401 || status === 403) return "Check this node's authentication.";
  if (status === 404 || status === 405) return "Check the URL and the method.";
  if (isRetryable(status)) return "It may pass: resume the run later, or allow more retries.";
  return "The response's body may say why.";
}

/** The call has happened by now, so a body that isn't what its type says, or is too deep, is kept as text. */
function readBody(bytes: Buffer, contentType: string | undefined): Value {
  if (isBinary(bytes, contentType)) return fileValue(bytes, contentType);
  const text = readText(bytes, charsetOf(contentType));
  if (formatOf(contentType) !== "json") return text;
  try {
    const value = parseJson(text);
    return depthOf(value) > MAX_JSON_DEPTH ? text : value;
  } catch {
    return text;
  }
}

function readText(bytes: Buffer, charset: string): string {
  try {
    return decodeText(bytes, charset, "lenient");
  } catch {
    return bytes.toString();
  }
}
