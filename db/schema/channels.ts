import { bigserial, index, integer, pgTable, text } from "drizzle-orm/pg-core";
import type { BotState } from "@/server/channels/telegram/state";
import type { Delivery } from "@/server/receivers/context";
import { createdAt, idText, jsonText, primaryId, time } from "../columns";
import { cabinets } from "./cabinets";
import { ofPipeline } from "./pipelines";
import { ofRun } from "./runs";

/** What the visitors of public chats were told. Their own messages are the inputs of their runs. */
export const chatAnswers = pgTable(
  "chat_answers",
  {
    id: primaryId(),
    cabinetId: idText().notNull(),
    runId: idText().notNull(),
    /** The conversation, as its runs have it. */
    lane: idText().notNull(),
    /** The id of the visitor's message that it answers. */
    message: jsonText<string>().notNull(),
    text: jsonText<string>().notNull(),
    createdAt: time().notNull(),
  },
  (table) => [
    ofRun("chat_answers", table),
    index("chat_answers_of_run").on(table.runId),
    index("chat_answers_in_lane").on(table.lane, table.id),
  ],
);

/** The Telegram bots of published pipelines, and those that are still to be disconnected. */
export const bots = pgTable(
  "bots",
  {
    /** A bot has one token and one webhook, so it is here once, whichever cabinet has it. */
    tokenHash: idText().primaryKey(),
    /** Null once the cabinet is deleted. */
    cabinetId: idText().references(() => cabinets.id, { onDelete: "set null" }),
    /** Null once no published pipeline has the bot. */
    pipelineId: idText(),
    receiverId: text().notNull(),
    /** A copy, since the webhook has to be taken down after the pipeline's own secret is gone. */
    sealedToken: text().notNull(),
    /** Raised whenever Telegram has to be told something. */
    revision: integer().notNull().default(1),
    /** Portico's address when this revision was carried out. Null while that is to do, and while the bot is polled. */
    settledFor: text(),
    /** The process that is talking to Telegram for it. */
    owner: idText(),
    state: jsonText<BotState>().notNull(),
  },
  (table) => [ofPipeline("bots", table), index("bots_of_pipeline").on(table.cabinetId, table.pipelineId)],
);

/** Messages that were acknowledged while no run could start, as during a pause. */
export const heldMessages = pgTable(
  "held_messages",
  {
    position: bigserial({ mode: "number" }).primaryKey(),
    cabinetId: idText().notNull(),
    pipelineId: idText().notNull(),
    /** The token in the receiver's URL. */
    token: idText().notNull(),
    delivery: jsonText<Delivery>().notNull(),
    createdAt: createdAt(),
  },
  (table) => [
    ofPipeline("held_messages", table),
    index("held_messages_in_order").on(table.token, table.position),
  ],
);
