import { and, asc, desc, eq, inArray, lt, ne, sql } from "drizzle-orm";
import { db } from "@/db/client";
import { journal, runs } from "@/db/schema/runs";
import type { Answer } from "@/server/nodes/context";
import type { Pipeline } from "@/server/pipelines/load";
import type { Entry } from "@/server/runtime/journal/entry";
import { unpack } from "@/server/runtime/journal/packed";
import type { Run } from "@/server/runtime/run";
import { runOf } from "@/server/runtime/store/rows";
import { recordingOf, type Recording } from "@/server/runtime/walk/recording";

const BYTES_AT_ONCE = 8 * 2 ** 20;

export interface PastRun {
  run: Run;
  recording: Recording;
  /** What it really answered. */
  answer: Answer | null;
}

interface Listed {
  id: string;
  bytes: number;
}

/** The newest real runs that have come to rest. A replay would count its original twice. */
export function recentRuns(pipeline: Pipeline, limit: number, before: string | undefined): Promise<Listed[]> {
  const journalBytes = sql`select sum(octet_length(entries)) from journal where run_id = runs.id`;
  return db()
    .select({ id: runs.id, bytes: sql`octet_length(input) + coalesce((${journalBytes}), 0)`.mapWith(Number) })
    .from(runs)
    .where(
      and(
        eq(runs.pipelineId, pipeline.id),
        before === undefined ? undefined : lt(runs.id, before),
        eq(runs.mode, "real"),
        ne(runs.trigger, "replay"),
        inArray(runs.status, ["succeeded", "failed", "waiting", "cancelled"]),
      ),
    )
    .orderBy(desc(runs.id))
    .limit(limit);
}

/** Reads them a few megabytes at a time. */
export async function* eachPastRun(pipeline: Pipeline, listed: Listed[]): AsyncGenerator<PastRun> {
  let ids: string[] = [];
  let size = 0;
  for (const [index, { id, bytes }] of listed.entries()) {
    ids.push(id);
    size += bytes;
    if (size < BYTES_AT_ONCE && index < listed.length - 1) continue;
    yield* await readPastRuns(pipeline, ids);
    ids = [];
    size = 0;
  }
}

export async function readPastRuns({ cabinetId }: Pipeline, ids: string[]): Promise<PastRun[]> {
  const rows = await db()
    .select()
    .from(runs)
    .where(and(eq(runs.cabinetId, cabinetId), inArray(runs.id, ids)))
    .orderBy(desc(runs.id));
  // A recording is made of calls and clocks, so a row with neither needn't be read.
  const isRecorded = sql`(${journal.entries} like '%"call":%' or ${journal.entries} like '%"clock":%')`;
  const commits = await db()
    .select({ runId: journal.runId, entries: journal.entries })
    .from(journal)
    .where(and(eq(journal.cabinetId, cabinetId), inArray(journal.runId, ids), isRecorded))
    .orderBy(asc(journal.seq));

  const byRun = new Map<string, Entry[][]>(ids.map((id) => [id, []]));
  for (const { runId, entries } of commits) byRun.get(runId)?.push(unpack(entries));
  return rows.map((row) => {
    const run = runOf(row);
    return {
      run,
      answer: row.answer,
      recording: recordingOf(run.createdAt, byRun.get(run.id)?.flat() ?? []),
    };
  });
}
