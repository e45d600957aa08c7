import { sql } from "drizzle-orm";
import {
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
import type { ValueObject } from "@/server/expressions/value";
import type { ReferenceKind } from "@/server/graph/contract";
import type { PipelineDocument } from "@/server/graph/document";
import type { Surface } from "@/server/graph/references";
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
    /** Whether the draft differs from the published version, and its receivers: a list reads no document. */
    unpublished: boolean().notNull().default(false),
    receiverKinds: text().array().notNull().default([]),
    /** The version that new runs use. */
    publishedId: idText(),
    /** What that version shows to other pipelines. */
    surface: jsonText<Surface>(),
    paused: boolean().notNull().default(false),
    /** It opens only for the members that it lists, and for the cabinet's admins. */
    closed: boolean().notNull().default(false),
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
    /** The revision of the draft that it was made from. */
    revision: integer().notNull().default(1),
    /** Only a snapshot has one, by which an identical draft finds it again. */
    digest: text(),
    /** Its document's secret fields. A secret is kept while some version has a place for it. */
    secretPlaces: text().array().notNull().default([]),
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
    /** The receiver as the published version has it. Both are null while that version lacks it. */
    kind: text(),
    config: jsonText<ValueObject>(),
    /** The latest call since publishing that was refused for a fault of its own. Such a call leaves no run. */
    lastRefusal: jsonText<{ at: string; status: number; message: string }>(),
  },
  (table) => [
    unique().on(table.cabinetId, table.pipelineId, table.receiverId),
    ofPipeline("endpoints", table),
    index("endpoints_live")
      .on(table.kind, table.cabinetId)
      .where(sql`kind is not null`),
  ],
);

/** What each pipeline's published version refers to. */
export const liveReferences = pgTable(
  "live_references",
  {
    cabinetId: idText().notNull(),
    pipelineId: idText().notNull(),
    kind: text().$type<ReferenceKind>().notNull(),
    targetId: idText().notNull(),
    /** It starts the target, which must therefore stay. */
    calls: boolean().notNull(),
  },
  (table) => [
    primaryKey({ name: "live_references_pk", columns: [table.pipelineId, table.kind, table.targetId] }),
    ofPipeline("live_references", table),
    index("live_references_to").on(table.cabinetId, table.kind, table.targetId),
  ],
);
