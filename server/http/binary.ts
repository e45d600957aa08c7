import { isUtf8 } from "node:buffer";

const textual = /^\s*text\/|charset\s*=|json|[/+]xml\s*(?:;|$)/i;

/** Neither its type nor its bytes say that it is text. */
export function isBinary(bytes: Buffer, contentType = ""): boolean {
  return !textual.test(contentType) && !isUtf8(bytes);
}

/** Bytes as a value that a pipeline can hold. */
export function fileValue(bytes: Buffer, type = "") {
  return { type, size: bytes.length, base64: bytes.toString("base64") };
}
