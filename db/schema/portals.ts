import { sql } from "drizzle-orm";
import {
  bigserial,
  boolean,
  foreignKey,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  unique,
  type AnyPgColumn,
} from "drizzle-orm/pg-core";
import type { DataType, Port } from "@/server/graph/ports";
import { createdAt, idText, jsonText, primaryId } from "../columns";
import { members } from "./cabinets";
import { ofPipeline, versions } from "./pipelines";

/** A port's identity, which outlasts its name. One that neither the draft nor the live version has is gone. */
export const mirrors = pgTable(
  "mirrors",
  {
    id: primaryId(),
    cabinetId: idText().notNull(),
    pipelineId: idText().notNull(),
    /** The port as the draft last had it. */
    latest: jsonText<Port>().notNull(),
    inDraft: boolean().notNull(),
    /** The port as the published version has it. */
    live: jsonText<Port>(),
    /** The published receiver that a message starts a run at. */
    receiverId: text(),
    /** The messages in its mailbox. Whatever changes a mailbox locks this row first. */
    waiting: integer().notNull().default(0),
  },
  (table) => [
    unique().on(table.cabinetId, table.id),
    ofPipeline("mirrors", table),
    index("mirrors_of_pipeline").on(table.cabinetId, table.pipelineId),
    index("mirrors_to_wake")
      .on(table.id)
      .where(sql`receiver_id is not null and waiting > 0`),
  ],
);

function ofMirror(name: string, cabinetId: AnyPgColumn, mirrorId: AnyPgColumn) {
  return foreignKey({
    name: `${name}_mirror_fk`,
    columns: [cabinetId, mirrorId],
    foreignColumns: [mirrors.cabinetId, mirrors.id],
  }).onDelete("cascade");
}

/** The mirror that each port of a version stands for, so a run in flight keeps its routes through a rename. */
export const versionPorts = pgTable(
  "version_ports",
  {
    cabinetId: idText().notNull(),
    versionId: idText().notNull(),
    port: text().notNull(),
    mirrorId: idText().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.versionId, table.port] }),
    foreignKey({
      name: "version_ports_version_fk",
      columns: [table.cabinetId, table.versionId],
      foreignColumns: [versions.cabinetId, versions.id],
    }).onDelete("cascade"),
    ofMirror("version_ports", table.cabinetId, table.mirrorId),
    index("version_ports_of_mirror").on(table.mirrorId),
  ],
);

export const routes = pgTable(
  "routes",
  {
    id: primaryId(),
    cabinetId: idText().notNull(),
    fromId: idText().notNull(),
    toId: idText().notNull(),
    createdAt: createdAt(),
  },
  (table) => [
    unique().on(table.fromId, table.toId),
    ofMirror("routes_from", table.cabinetId, table.fromId),
    ofMirror("routes_to", table.cabinetId, table.toId),
    index("routes_into").on(table.cabinetId, table.toId),
  ],
);

/** One message in one mailbox. What it names of its sender and of runs may have been deleted since. */
export const messages = pgTable(
  "messages",
  {
    id: primaryId(),
    cabinetId: idText().notNull(),
    /** Whose mailbox it is in. */
    mirrorId: idText().notNull(),
    /** The order of arrival. */
    position: bigserial({ mode: "number" }).notNull(),
    kind: text().$type<"send" | "ask" | "answer">().notNull(),
    status: text().$type<"waiting" | "delivered" | "answered" | "superseded">().notNull(),
    dataType: text().$type<DataType>().notNull(),
    fromMirrorId: idText().notNull(),
    fromRunId: idText().notNull(),
    /** The name that the sender's pipeline had. */
    sender: text().notNull(),
    /** The run that picked it up. */
    runId: idText(),
    /** That run failed or was cancelled, and hasn't been resumed. */
    failed: boolean().notNull().default(false),
    /** The runs that had it before it was delivered again. They can't be resumed. */
    earlierRunIds: text().array(),
    /** The asker's. */
    waitpointId: idText(),
    /** The message that an answer is for. */
    answers: idText(),
    /** A digest of the conversation; empty for none. */
    lane: idText().notNull(),
    conversation: jsonText<string>(),
    createdAt: createdAt(),
    text: jsonText<string>().notNull(),
    /** Its first answer. */
    answer: jsonText<string>(),
  },
  (table) => [
    ofMirror("messages", table.cabinetId, table.mirrorId),
    index("messages_to").on(table.mirrorId, table.id),
    index("messages_from").on(table.fromMirrorId, table.id),
    index("messages_of_run").on(table.runId),
    index("messages_failed")
      .on(table.cabinetId, table.id)
      .where(sql`failed`),
    index("messages_redelivered")
      .on(table.cabinetId)
      .where(sql`earlier_run_ids is not null`),
    index("messages_waiting")
      .on(table.mirrorId, table.kind, table.lane)
      .where(sql`status = 'waiting'`),
  ],
);

/** The members who may open a closed canvas, besides the cabinet's admins. */
export const canvasMembers = pgTable(
  "canvas_members",
  { cabinetId: idText().notNull(), pipelineId: idText().notNull(), userId: idText().notNull() },
  (table) => [
    primaryKey({ columns: [table.pipelineId, table.userId] }),
    ofPipeline("canvas_members", table),
    foreignKey({
      name: "canvas_members_member_fk",
      columns: [table.cabinetId, table.userId],
      foreignColumns: [members.cabinetId, members.userId],
    }).onDelete("cascade"),
  ],
);
