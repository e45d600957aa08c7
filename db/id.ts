import { v7 } from "uuid";

/** Ids sort by the time they were made, so "newest first" is "by id, descending". */
export function newId(): string {
  return v7();
}
