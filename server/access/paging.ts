import { z } from "zod";

const BAD_CURSOR = "Give the `next` of the page before.";

/** For a list that goes by a number, and not by id. */
export const numberCursorSchema = z
  .string()
  .regex(/^\d{1,9}$/, BAD_CURSOR)
  .optional();

export const pagingFields = {
  limit: z.coerce.number<number | string>().int().min(1).max(500).default(50),
  cursor: z
    .string()
    .regex(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/, BAD_CURSOR)
    .optional(),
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
