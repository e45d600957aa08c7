import { index, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { createdAt, idText, primaryId, time } from "../columns";
import { userId } from "./cabinets";

/** The cookie names one of these, so deleting the row signs its holder out. */
export const sessions = pgTable(
  "sessions",
  {
    id: primaryId(),
    userId: userId(),
    /** The cabinet that pages open in. Only a preference: membership is checked on each request. */
    openCabinetId: idText(),
    expiresAt: time().notNull(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.userId)],
);

/** A GitHub or Google account that signs in as the user. */
export const identities = pgTable(
  "identities",
  {
    provider: text().notNull(),
    subject: text().notNull(),
    userId: userId(),
  },
  (table) => [primaryKey({ columns: [table.provider, table.subject] }), index().on(table.userId)],
);

/** Links sent by mail. A used one is kept, so that opening it again can say so. */
export const accountLinks = pgTable(
  "account_links",
  {
    tokenHash: idText().primaryKey(),
    userId: userId(),
    purpose: text().$type<"reset" | "verify">().notNull(),
    expiresAt: time().notNull(),
    usedAt: time(),
  },
  (table) => [index().on(table.userId)],
);
