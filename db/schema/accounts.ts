import { index, pgTable } from "drizzle-orm/pg-core";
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
