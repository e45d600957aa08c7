import { v7 } from "uuid";

/** Ids sort by the time they were made, so "newest first" is "by id, descending". */
export function newId(): string {
  return v7();
}

/** Sorts before every id made at this time or later, and after every earlier one. */
export function idAt(time: number): string {
  const digits = Math.max(0, time).toString(16).padStart(12, "0");
  return `${digits.slice(0, 8)}-${digits.slice(8)}`;
}
