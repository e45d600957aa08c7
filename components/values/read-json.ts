import { JsonError, parseJson } from "@/server/expressions/json";
import type { Value } from "@/server/expressions/value";

export interface JsonFault {
  message: string;
  /** The offset in the text. */
  at: number;
}

export type JsonReading = { value: Value | undefined; fault?: never } | { value?: never; fault: JsonFault };

/** Reads what a person typed. Blank text has no value, and is no fault. */
export function readJson(text: string): JsonReading {
  if (text.trim() === "") return { value: undefined };
  try {
    return { value: parseJson(text) };
  } catch (error) {
    if (!(error instanceof JsonError)) throw error;
    return { fault: { message: error.message, at: offsetOf(error, text) } };
  }
}

function offsetOf(error: JsonError, text: string): number {
  const [, line, column] = /at line (\d+), column (\d+)/.exec(error.message) ?? [];
  if (!line || !column) return text.length;
  const above = text.split("\n", Number(line) - 1);
  return above.reduce((offset, { length }) => offset + length + 1, Number(column) - 1);
}
