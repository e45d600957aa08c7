import { boolean, pgTable, text } from "drizzle-orm/pg-core";

/** One row. */
export const installation = pgTable("installation", {
  only: boolean().primaryKey().default(true),
  /** Tells whether a process has the key that this database's secrets are encrypted with. */
  keyFingerprint: text().notNull(),
});
