import { bigint, index, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import type { MemberRole } from "@/server/access/actor";
import { createdAt, idText, primaryId, time } from "../columns";

export const users = pgTable("users", {
  id: primaryId(),
  /** In lower case. */
  email: text().notNull().unique(),
  name: text().notNull(),
  passwordHash: text(),
  createdAt: createdAt(),
});

export const cabinets = pgTable("cabinets", {
  id: primaryId(),
  name: text().notNull(),
  plan: text().$type<"free" | "pro">().notNull().default("free"),
  trialEndsAt: time(),
  /** Raised by every change that a process may have cached: a publish, a pause, a secret, the plan. */
  epoch: bigint({ mode: "number" }).notNull().default(0),
  createdAt: createdAt(),
});

/** The column that every tenant table has. */
export function cabinetId() {
  return idText()
    .notNull()
    .references(() => cabinets.id, { onDelete: "cascade" });
}

export const members = pgTable(
  "members",
  {
    cabinetId: cabinetId(),
    userId: idText()
      .notNull()
      .references(() => users.id, { onDelete: "cascade" }),
    role: text().$type<MemberRole>().notNull(),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.cabinetId, table.userId] }), index().on(table.userId)],
);
