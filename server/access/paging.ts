import { z } from "zod";
import { idSchema } from "./schemas";

export const pagingFields = {
  limit: z.coerce.number<number | string>().int().min(1).max(500).default(50),
  cursor: idSchema.optional(),
};

export function pageSchema<Item extends z.ZodType>(item: Item) {
  return z.object({ items: z.array(item), next: z.string().optional() });
}

/** Takes up to `limit + 1` rows, newest first; the extra one only tells that there is another page. */
export function toPage<Row>(rows: Row[], limit: number, cursorOf: (row: Row) => string) {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, next: rows.length > limit && last ? cursorOf(last) : undefined };
}
