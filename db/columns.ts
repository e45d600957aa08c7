import { customType, timestamp } from "drizzle-orm/pg-core";
import { parseJson, stringifyJson } from "@/server/expressions/json";
import { newId } from "./id";

/** An id, or a reference to one. It is text compared by bytes, so a malformed id is simply not found. */
export const idText = customType<{ data: string }>({ dataType: () => 'text COLLATE "C"' });

export function primaryId() {
  return idText().primaryKey().$defaultFn(newId);
}

export function time() {
  return timestamp({ withTimezone: true, precision: 3 });
}

export function createdAt() {
  return time().notNull().defaultNow();
}

/** JSON kept as text: `jsonb` refuses NUL, reorders names and rounds large integers. */
export function jsonText<Data>() {
  return customType<{ data: Data; driverData: string }>({
    dataType: () => "text",
    toDriver: (data) => stringifyJson(data),
    // Only toDriver writes the column, so it holds a Data.
    fromDriver: (text) => parseJson(text) as Data,
  })();
}
