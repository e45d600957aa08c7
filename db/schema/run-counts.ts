import {
  bigint,
  boolean,
  doublePrecision,
  index,
  integer,
  pgTable,
  primaryKey,
  smallint,
  text,
} from "drizzle-orm/pg-core";
import type { RunMode, RunStatus } from "@/server/runtime/run";
import { idText } from "../columns";
import { ofPipeline } from "./pipelines";
import { ofRun } from "./runs";

/** Ended runs, summed by when they began. Each is in one row of each grain. */
export const runCounts = pgTable(
  "run_counts",
  {
    cabinetId: idText().notNull(),
    /** The length of the time that a row covers, and its start. Both are in milliseconds. */
    grain: integer().notNull(),
    start: bigint({ mode: "number" }).notNull(),
    pipelineId: idText().notNull(),
    versionId: idText().notNull(),
    receiverKind: text().notNull(),
    mode: text().$type<RunMode>().notNull(),
    status: text().$type<RunStatus>().notNull(),
    /** Runs that took about as long share a band. */
    band: smallint().notNull(),
    runs: integer().notNull(),
    /** How long they took, together. */
    ms: doublePrecision().notNull(),
  },
  (table) => [
    primaryKey({
      name: "run_counts_pk",
      columns: [
        table.cabinetId,
        table.grain,
        table.start,
        table.pipelineId,
        table.versionId,
        table.receiverKind,
        table.mode,
        table.status,
        table.band,
      ],
    }),
    ofPipeline("run_counts", table),
  ],
);

/** One row. Each run up to this id is either in `run_counts` or in `uncounted_runs`. */
export const countProgress = pgTable("count_progress", {
  single: boolean().primaryKey().default(true),
  throughId: idText().notNull().default(""),
});

/** The runs that counting passed while they were still going on. They are counted once they end. */
export const uncountedRuns = pgTable(
  "uncounted_runs",
  { runId: idText().primaryKey(), cabinetId: idText().notNull() },
  (table) => [
    ofRun("uncounted_runs", table),
    index("uncounted_runs_of_cabinet").on(table.cabinetId, table.runId),
  ],
);
