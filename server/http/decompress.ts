import { promisify } from "node:util";
import { brotliDecompress, unzip } from "node:zlib";

const unzipAsync = promisify(unzip);

const decoders = new Map([
  ["gzip", unzipAsync],
  ["x-gzip", unzipAsync],
  ["deflate", unzipAsync],
  ["br", promisify(brotliDecompress)],
]);

export const ENCODINGS = "gzip, deflate, br";

export function isCompressed(bytes: Buffer, encoding: string | undefined): encoding is string {
  return bytes.length > 0 && encoding !== undefined && decoders.has(encoding.toLowerCase());
}

/** It stops as soon as the result passes the limit, so a small input can't take much memory. */
export async function decompress(
  bytes: Buffer,
  encoding: string,
  limit: number,
): Promise<Buffer | "too_large" | "corrupt"> {
  try {
    return (await decoders.get(encoding.toLowerCase())?.(bytes, { maxOutputLength: limit })) ?? bytes;
  } catch (error) {
    return error instanceof RangeError ? "too_large" : "corrupt";
  }
}
