import { index, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { idText, time } from "../columns";
import { ofPipeline } from "./pipelines";

/** The published schedule receivers, each with its next time. */
export const schedules = pgTable(
  "schedules",
  {
    cabinetId: idText().notNull(),
    pipelineId: idText().notNull(),
    receiverId: text().notNull(),
    cron: text().notNull(),
    timezone: text().notNull(),
    dueAt: time().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.pipelineId, table.receiverId] }),
    ofPipeline("schedules", table),
    index("schedules_due").on(table.dueAt),
  ],
);
