import { sql } from "drizzle-orm";
import {
  bigserial,
  boolean,
  check,
  date,
  foreignKey,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  uniqueIndex,
  type AnyPgColumn,
} from "drizzle-orm/pg-core";
import type { Value, ValueObject } from "@/server/expressions/value";
import type { Answer, Completion } from "@/server/nodes/context";
import type { Checkpoint } from "@/server/runtime/journal/entry";
import type { StoredEntry } from "@/server/runtime/journal/packed";
import type { RunError, RunMode, RunOptions, RunStatus, Trigger } from "@/server/runtime/run";
import { idText, jsonText, time } from "../columns";
import { cabinetId } from "./cabinets";
import { ofPipeline } from "./pipelines";

export const runs = pgTable(
  "runs",
  {
    id: idText().notNull(),
    cabinetId: idText().notNull(),
    pipelineId: idText().notNull(),
    versionId: idText().notNull(),
    /** The order of arrival. */
    position: bigserial({ mode: "number" }).notNull(),
    status: text().$type<RunStatus>().notNull(),
    mode: text().$type<RunMode>().notNull(),
    trigger: text().$type<Trigger>().notNull(),
    receiverId: text().notNull(),
    receiverKind: text().notNull(),
    /** A digest of the conversation. Real runs that share one in a pipeline take turns. */
    lane: idText(),
    /** A digest of the receiver and the sender's delivery id. */
    delivery: idText(),
    /** The run that started this one. */
    parentId: idText(),
    /** The waitpoint that this run's end completes. */
    waitpointId: idText(),
    /** The process that is walking it. */
    owner: idText(),
    /** Raised at each change of owner. A write with an older number is refused. */
    fence: integer().notNull().default(0),
    /** A waitpoint was completed since its owner last looked. */
    due: boolean().notNull().default(false),
    createdAt: time().notNull(),
    endedAt: time(),
    options: jsonText<RunOptions>(),
    error: jsonText<RunError>(),
    answer: jsonText<Answer>(),
    checkpoint: jsonText<Checkpoint>(),
    input: jsonText<ValueObject>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.id, table.cabinetId] }),
    ofPipeline("runs", table),
    // The columns after `id` let a list skip the runs that it filters out, without reading them.
    index("runs_of_pipeline").on(table.pipelineId, table.id, table.versionId, table.receiverKind),
    index("runs_of_cabinet").on(table.cabinetId, table.id, table.receiverKind),
    index("runs_troubled")
      .on(table.cabinetId, table.status, table.id, table.pipelineId)
      .where(sql`status in ('waiting', 'failed', 'cancelled')`),
    index("runs_rehearsed")
      .on(table.cabinetId, table.id)
      .where(sql`mode = 'simulation' or trigger = 'replay'`),
    uniqueIndex("runs_delivered_once")
      .on(table.pipelineId, table.delivery)
      .where(sql`delivery is not null`),
    index("runs_queued")
      .on(table.cabinetId, table.position)
      .where(sql`status = 'queued'`),
    index("runs_queued_in_lane")
      .on(table.pipelineId, table.lane, table.position)
      .where(sql`status = 'queued' and lane is not null`),
    uniqueIndex("runs_one_turn_in_lane")
      .on(table.pipelineId, table.lane)
      .where(sql`status = 'running' and lane is not null`),
    index("runs_in_chat")
      .on(table.pipelineId, table.lane, table.position)
      .where(sql`receiver_kind = 'chat'`),
    index("runs_owned")
      .on(table.owner)
      .where(sql`status = 'running'`),
    index("runs_children")
      .on(table.parentId)
      .where(sql`parent_id is not null`),
  ],
);

/** The foreign key of a row that belongs to a run, and goes with it. */
export function ofRun(name: string, table: { cabinetId: AnyPgColumn; runId: AnyPgColumn }) {
  return foreignKey({
    name: `${name}_run_fk`,
    columns: [table.runId, table.cabinetId],
    foreignColumns: [runs.id, runs.cabinetId],
  }).onDelete("cascade");
}

/** One row for each commit of a run, with every entry since the last. */
export const journal = pgTable(
  "journal",
  {
    runId: idText().notNull(),
    cabinetId: idText().notNull(),
    seq: integer().notNull(),
    entries: jsonText<StoredEntry[]>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.runId, table.seq] }), ofRun("journal", table)],
);

export const waitpoints = pgTable(
  "waitpoints",
  {
    id: idText().primaryKey(),
    cabinetId: idText().notNull(),
    runId: idText().notNull(),
    nodeId: text().notNull(),
    kind: text().notNull(),
    /** `closed` means that the run ended first. */
    status: text().$type<"open" | "completed" | "closed">().notNull(),
    /** What is being waited for, such as an approval's question. */
    subject: jsonText<Value>(),
    dueAt: time(),
    completion: jsonText<Completion>(),
    createdAt: time().notNull().defaultNow(),
  },
  (table) => [
    index("waitpoints_of_run").on(table.runId),
    ofRun("waitpoints", table),
    index("waitpoints_due")
      .on(table.dueAt)
      .where(sql`status = 'open'`),
    index("waitpoints_open")
      .on(table.cabinetId, table.kind, table.id)
      .where(sql`status = 'open'`),
  ],
);

/** The processes that are alive. The runs of one that stops reporting are taken over. */
export const workers = pgTable("workers", {
  id: idText().primaryKey(),
  seenAt: time().notNull(),
});

/** Real runs in each calendar month (UTC). The check is what holds a plan's limit under concurrent requests. */
export const usage = pgTable(
  "usage",
  {
    cabinetId: cabinetId(),
    month: date().notNull(),
    runs: integer().notNull(),
    allowance: integer(),
  },
  (table) => [
    primaryKey({ columns: [table.cabinetId, table.month] }),
    check("usage_within_allowance", sql`runs <= allowance`),
  ],
);
