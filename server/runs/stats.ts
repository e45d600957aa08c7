import { and, eq, gt, gte, sql, type SQL } from "drizzle-orm";
import { z } from "zod";
import { transaction, type Transaction } from "@/db/client";
import { idAt } from "@/db/id";
import { pipelines } from "@/db/schema/pipelines";
import { runCounts, uncountedRuns } from "@/db/schema/run-counts";
import { runs } from "@/db/schema/runs";
import { timeSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { opensFor } from "@/server/pipelines/load";
import type { RunStatus } from "@/server/runtime/run";
import { bandOfRun, beganMs, countedThrough, tookMs } from "./counts";
import { filterSchema, resolveFilters } from "./filters";
import { percentile, type Band } from "./latency";
import { periodSchema, spanOf } from "./periods";

type Span = ReturnType<typeof spanOf>;
type Tally = Band & { bar: number; status: RunStatus };

const figuresSchema = z.object({
  runs: z.number(),
  failed: z.number(),
  /** Estimated, in milliseconds, over the runs that succeeded or failed. */
  p50: z.number().nullable(),
  p95: z.number().nullable(),
});

export const getStats = defineUseCase({
  summary: "Counts runs and failures, and estimates their latency, over a period and for each of its parts.",
  needs: "read",
  support: "run.list",
  input: filterSchema.extend({ period: periodSchema.default("24h") }),
  output: z.object({
    total: figuresSchema,
    /** Oldest first. */
    bars: z.array(figuresSchema.extend({ from: timeSchema, to: timeSchema })),
  }),
  async run(actor, { period, ...filters }) {
    const matching = await resolveFilters(actor, filters);
    const span = spanOf(period);
    const tallies = await transaction(async (tx) => {
      // One snapshot, or a run that is counted meanwhile would be seen twice or not at all.
      await tx.execute(sql`set transaction isolation level repeatable read, read only`);
      const opened = tx.select({ id: pipelines.id }).from(pipelines).where(opensFor(actor));
      const visible = (table: typeof runs | typeof runCounts) =>
        and(eq(table.cabinetId, actor.cabinetId), sql`${table.pipelineId} in ${opened}`, matching(table));
      const passed = tx
        .select({ id: uncountedRuns.runId })
        .from(uncountedRuns)
        .where(eq(uncountedRuns.cabinetId, actor.cabinetId));

      return [
        ...(await tallyCounts(tx, span, visible(runCounts))),
        ...(await tallyRuns(tx, span, and(visible(runs), gt(runs.id, await countedThrough(tx))))),
        ...(await tallyRuns(tx, span, and(visible(runs), sql`${runs.id} = any(array${passed})`))),
      ];
    });

    const bars = Array.from({ length: span.bars }, (_, bar) => ({
      from: new Date(span.from + bar * span.step),
      to: new Date(span.from + (bar + 1) * span.step),
      ...figuresOf(tallies.filter((tally) => tally.bar === bar)),
    }));
    return { total: figuresOf(tallies), bars };
  },
});

function barOf(time: SQL, { from, step }: Span) {
  return sql<number>`((${time} - ${from}) / ${step})::int4`;
}

function tallyCounts(tx: Transaction, span: Span, where: SQL | undefined): Promise<Tally[]> {
  return tx
    .select({
      bar: barOf(sql`${runCounts.start}`, span),
      status: runCounts.status,
      band: runCounts.band,
      runs: sql<number>`sum(${runCounts.runs})::float8`,
      ms: sql<number>`sum(${runCounts.ms})`,
    })
    .from(runCounts)
    .where(and(where, eq(runCounts.grain, span.grain), gte(runCounts.start, span.from)))
    .groupBy(sql`1, 2, 3`);
}

function tallyRuns(tx: Transaction, span: Span, where: SQL | undefined): Promise<Tally[]> {
  return tx
    .select({
      bar: barOf(beganMs, span),
      status: runs.status,
      band: bandOfRun,
      runs: sql<number>`count(*)::float8`,
      ms: sql<number>`sum(${tookMs})`,
    })
    .from(runs)
    .where(and(where, gte(runs.id, idAt(span.from))))
    .groupBy(sql`1, 2, 3`);
}

function figuresOf(tallies: Tally[]): z.infer<typeof figuresSchema> {
  const count = (some: Tally[]) => some.reduce((sum, tally) => sum + tally.runs, 0);
  const timed = tallies.filter(({ status }) => status === "succeeded" || status === "failed");
  return {
    runs: count(tallies),
    failed: count(timed.filter(({ status }) => status === "failed")),
    p50: percentile(timed, 0.5),
    p95: percentile(timed, 0.95),
  };
}
