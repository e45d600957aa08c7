import { index, integer, pgTable, text } from "drizzle-orm/pg-core";
import type { PipelineDocument } from "@/server/graph/document";
import type { RequestStatus, RequestStep } from "@/server/proposals/requests/load";
import { createdAt, idText, jsonText, primaryId, time } from "../columns";
import { ofPipeline } from "./pipelines";

export const proposals = pgTable(
  "proposals",
  {
    id: primaryId(),
    cabinetId: idText().notNull(),
    pipelineId: idText().notNull(),
    title: text().notNull(),
    description: text().notNull(),
    author: text().notNull(),
    /** The API key or the model that wrote it for its author. */
    via: text(),
    /** The draft that it was made for. Like `document`, it holds nothing in any secret field. */
    base: jsonText<PipelineDocument>().notNull(),
    baseDigest: text().notNull(),
    baseRevision: integer().notNull(),
    document: jsonText<PipelineDocument>().notNull(),
    /** Null while it is open. */
    decision: text().$type<"accepted" | "rejected">(),
    decidedBy: text(),
    decidedAt: time(),
    reason: text(),
    createdAt: createdAt(),
  },
  (table) => [ofPipeline("proposals", table), index().on(table.cabinetId, table.pipelineId, table.id)],
);

/** A change that a builder described in words, and how far a model has got with it. */
export const changeRequests = pgTable(
  "change_requests",
  {
    id: primaryId(),
    cabinetId: idText().notNull(),
    pipelineId: idText().notNull(),
    userId: idText().notNull(),
    text: text().notNull(),
    status: text().$type<RequestStatus>().notNull().default("working"),
    steps: jsonText<RequestStep[]>().notNull(),
    proposalId: idText(),
    /** What the model said in place of a proposal, or why it failed. */
    message: text(),
    createdAt: createdAt(),
    updatedAt: time().notNull().defaultNow(),
  },
  (table) => [ofPipeline("change_requests", table), index().on(table.cabinetId, table.pipelineId, table.id)],
);
