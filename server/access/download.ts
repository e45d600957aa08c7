import { z } from "zod";

const brand = Symbol.for("portico.download");

/** A use case's output that is too large to hold: a JSON file, written as it is read. */
export interface Download {
  [brand]: true;
  filename: string;
  chunks: AsyncIterable<string>;
}

export function download(filename: string, chunks: AsyncIterable<string>): Download {
  return { [brand]: true, filename, chunks };
}

export function isDownload(value: unknown): value is Download {
  return value instanceof Object && brand in value;
}

export const downloadSchema = z.custom<Download>(isDownload);
