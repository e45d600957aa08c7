import { bigserial, index, pgTable, text, unique } from "drizzle-orm/pg-core";
import type { ProviderName } from "@/server/graph/providers";
import type { PromptKind } from "@/server/graph/prompts";
import type { Message } from "@/server/nodes/agent/messages";
import { createdAt, idText, jsonText, primaryId, time } from "../columns";
import { cabinetId } from "./cabinets";
import { ofPipeline } from "./pipelines";
import { ofRun } from "./runs";

export const models = pgTable(
  "models",
  {
    id: primaryId(),
    cabinetId: cabinetId(),
    name: text().notNull(),
    provider: text().$type<ProviderName>().notNull(),
    baseUrl: text().notNull(),
    /** The provider's own name for it. */
    model: text().notNull(),
    /** The API key, which opens only for the origin of `baseUrl`. */
    sealed: text(),
    createdAt: createdAt(),
    updatedAt: time().notNull().defaultNow(),
  },
  (table) => [unique().on(table.cabinetId, table.id)],
);

/** Roles and missions. */
export const prompts = pgTable(
  "prompts",
  {
    id: primaryId(),
    cabinetId: cabinetId(),
    /** The only pipeline that may use it. Null for a role that the cabinet shares. */
    pipelineId: idText(),
    kind: text().$type<PromptKind>().notNull(),
    name: text().notNull(),
    text: text().notNull(),
    createdAt: createdAt(),
    updatedAt: time().notNull().defaultNow(),
  },
  (table) => [
    unique().on(table.cabinetId, table.id),
    ofPipeline("prompts", table),
    index("prompts_of_pipeline").on(table.cabinetId, table.pipelineId),
  ],
);

/** What agents remember: a row for each turn of a conversation. It goes with its run, so it expires with history. */
export const memories = pgTable(
  "memories",
  {
    position: bigserial({ mode: "number" }).primaryKey(),
    cabinetId: idText().notNull(),
    runId: idText().notNull(),
    /** A digest of the pipeline, the node and the conversation. */
    thread: idText().notNull(),
    messages: jsonText<Message[]>().notNull(),
  },
  (table) => [
    ofRun("memories", table),
    index("memories_of_thread").on(table.cabinetId, table.thread, table.position),
    index("memories_of_run").on(table.runId),
  ],
);
