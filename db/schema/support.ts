import { boolean, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { createdAt, time } from "../columns";
import { cabinetId, userId } from "./cabinets";

/** The access that a cabinet gives to support staff. Earlier grants are in its audit log. */
export const supportGrants = pgTable("support_grants", {
  cabinetId: cabinetId().primaryKey(),
  realReplays: boolean().notNull(),
  closedCanvases: boolean().notNull(),
  grantedBy: text().notNull(),
  expiresAt: time().notNull(),
});

/** Staff who have asked for access, and have had no answer. */
export const supportRequests = pgTable(
  "support_requests",
  {
    cabinetId: cabinetId(),
    userId: userId(),
    reason: text().notNull(),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.cabinetId, table.userId] })],
);
