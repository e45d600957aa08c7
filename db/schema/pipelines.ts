import { boolean, foreignKey, integer, pgTable, text, unique, type AnyPgColumn } from "drizzle-orm/pg-core";
import type { ValueObject } from "@/server/expressions/value";
import type { PipelineDocument } from "@/server/graph/document";
import { createdAt, idText, jsonText, primaryId, time } from "../columns";
import { cabinetId } from "./cabinets";

export const pipelines = pgTable(
  "pipelines",
  {
    id: primaryId(),
    cabinetId: cabinetId(),
    name: text().notNull(),
    draft: jsonText<PipelineDocument>().notNull(),
    revision: integer().notNull().default(1),
    /** The version that new runs use. */
    publishedId: idText(),
    paused: boolean().notNull().default(false),
    createdAt: createdAt(),
    updatedAt: time().notNull().defaultNow(),
  },
  (table) => [unique().on(table.cabinetId, table.id)],
);

/** The foreign key of a row that belongs to a pipeline, and goes with it. */
export function ofPipeline(name: string, table: { cabinetId: AnyPgColumn; pipelineId: AnyPgColumn }) {
  return foreignKey({
    name: `${name}_pipeline_fk`,
    columns: [table.cabinetId, table.pipelineId],
    foreignColumns: [pipelines.cabinetId, pipelines.id],
  }).onDelete("cascade");
}

/** Immutable. */
export const versions = pgTable(
  "versions",
  {
    id: primaryId(),
    cabinetId: idText().notNull(),
    pipelineId: idText().notNull(),
    /** Null for a snapshot of the draft, which a test run needs and which is never published. */
    number: integer(),
    document: jsonText<PipelineDocument>().notNull(),
    /** What the document's references stood for when it was published, such as a role's text, by id. */
    frozen: jsonText<ValueObject>().notNull(),
    message: text().notNull(),
    author: text().notNull(),
    /** The version that this one republishes. */
    source: integer(),
    createdAt: createdAt(),
  },
  (table) => [
    unique().on(table.cabinetId, table.pipelineId, table.number),
    unique().on(table.cabinetId, table.id),
    ofPipeline("versions", table),
  ],
);

/** The receivers that a pipeline has had. The token is in the receiver's URL, and outlives every version. */
export const endpoints = pgTable(
  "endpoints",
  {
    token: idText().primaryKey(),
    cabinetId: idText().notNull(),
    pipelineId: idText().notNull(),
    receiverId: text().notNull(),
  },
  (table) => [
    unique().on(table.cabinetId, table.pipelineId, table.receiverId),
    ofPipeline("endpoints", table),
  ],
);
