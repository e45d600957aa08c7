import { bigint, boolean, foreignKey, index, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import type { KeyScope, MemberRole } from "@/server/access/actor";
import type { AuditDetail } from "@/server/cabinets/audit";
import { createdAt, idText, jsonText, primaryId, time } from "../columns";

export const users = pgTable("users", {
  id: primaryId(),
  /** In lower case. */
  email: text().notNull().unique(),
  name: text().notNull(),
  passwordHash: text(),
  emailVerifiedAt: time(),
  staff: boolean().notNull().default(false),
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

export function userId() {
  return idText()
    .notNull()
    .references(() => users.id, { onDelete: "cascade" });
}

export const members = pgTable(
  "members",
  {
    cabinetId: cabinetId(),
    userId: userId(),
    role: text().$type<MemberRole>().notNull(),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.cabinetId, table.userId] }), index().on(table.userId)],
);

/** A key acts for the member who made it, and goes when they do. */
export const apiKeys = pgTable(
  "api_keys",
  {
    id: primaryId(),
    cabinetId: cabinetId(),
    userId: idText().notNull(),
    name: text().notNull(),
    scope: text().$type<KeyScope>().notNull(),
    tokenHash: idText().notNull().unique(),
    lastUsedAt: time(),
    createdAt: createdAt(),
  },
  (table) => [
    index().on(table.cabinetId, table.userId),
    foreignKey({
      name: "api_keys_member_fk",
      columns: [table.cabinetId, table.userId],
      foreignColumns: [members.cabinetId, members.userId],
    }).onDelete("cascade"),
  ],
);

export const auditEntries = pgTable(
  "audit_entries",
  {
    id: primaryId(),
    cabinetId: cabinetId(),
    /** Null for the operator and for Stripe. No foreign key: an entry outlives its author. */
    userId: idText(),
    actor: text().notNull(),
    via: text().$type<"session" | "api_key" | "support" | "system">().notNull(),
    action: text().notNull(),
    subjectId: text(),
    subjectName: text(),
    detail: jsonText<AuditDetail>().notNull(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.cabinetId, table.id)],
);
