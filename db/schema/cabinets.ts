import {
  bigint,
  boolean,
  foreignKey,
  index,
  pgTable,
  primaryKey,
  text,
  type AnyPgColumn,
} from "drizzle-orm/pg-core";
import type { KeyScope, MemberRole } from "@/server/access/actor";
import type { AuditChannel, AuditDetail } from "@/server/cabinets/audit";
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

export const cabinets = pgTable(
  "cabinets",
  {
    id: primaryId(),
    name: text().notNull(),
    plan: text().$type<"free" | "pro">().notNull().default("free"),
    trialEndsAt: time(),
    /** When it last lost PRO. */
    downgradedAt: time(),
    /** Raised by every change that a process may have cached: a publish, a pause, a secret, the plan. */
    epoch: bigint({ mode: "number" }).notNull().default(0),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.trialEndsAt)],
);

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

/** The foreign key of a row that a member made, and that goes when they do. */
function ofMember(name: string, table: { cabinetId: AnyPgColumn; userId: AnyPgColumn }) {
  return foreignKey({
    name: `${name}_member_fk`,
    columns: [table.cabinetId, table.userId],
    foreignColumns: [members.cabinetId, members.userId],
  }).onDelete("cascade");
}

export const invitations = pgTable(
  "invitations",
  {
    id: primaryId(),
    cabinetId: cabinetId(),
    /** Who invited. */
    userId: idText().notNull(),
    email: text().notNull(),
    role: text().$type<MemberRole>().notNull(),
    tokenHash: idText().notNull().unique(),
    expiresAt: time().notNull(),
    usedAt: time(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.cabinetId, table.userId), ofMember("invitations", table)],
);

/** A key acts for the member who made it. */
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
  (table) => [index().on(table.cabinetId, table.userId), ofMember("api_keys", table)],
);

export const auditEntries = pgTable(
  "audit_entries",
  {
    id: primaryId(),
    cabinetId: cabinetId(),
    /** Null for the operator and for Stripe. No foreign key: an entry outlives its author. */
    userId: idText(),
    actor: text().notNull(),
    via: text().$type<AuditChannel>().notNull(),
    action: text().notNull(),
    subjectId: text(),
    subjectName: text(),
    detail: jsonText<AuditDetail>().notNull(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.cabinetId, table.id)],
);
