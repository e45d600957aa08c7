import { parseJson } from "@/server/expressions/json";
import type { Value } from "@/server/expressions/value";

export interface JsonFault {
  message: string;
  /** The offset in the text. */
  at: number;
}

export type JsonReading = { value: Value | undefined; fault?: never } | { value?: never; fault: JsonFault };

const POSITION = / (?:in JSON )?at position (\d+).*$/s;

/** Reads what a person typed. Blank text has no value, and is no fault. */
export function readJson(text: string): JsonReading {
  if (text.trim() === "") return { value: undefined };
  try {
    return { value: parseJson(text) };
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    const at = Math.min(Number(POSITION.exec(reason)?.[1] ?? text.length), text.length);
    const line = text.slice(0, at).split("\n").length;
    return { fault: { at, message: `This isn't JSON yet. Line ${line}: ${reason.replace(POSITION, "")}.` } };
  }
}
