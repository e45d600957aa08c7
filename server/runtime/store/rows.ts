import { and, asc, eq, gte } from "drizzle-orm";
import { db, prepared, type Executor } from "@/db/client";
import { journal, runs } from "@/db/schema/runs";
import { parseJson } from "@/server/expressions/json";
import type { Checkpoint, Entry } from "../journal/entry";
import { Ledger } from "../journal/ledger";
import { SAVED_BYTES, unpack, type StoredEntry } from "../journal/packed";
import type { Run, RunRef } from "../run";

export type RunRow = typeof runs.$inferSelect;

export function isRun(run: RunRef) {
  return and(eq(runs.id, run.id), eq(runs.cabinetId, run.cabinetId));
}

export function runOf(row: RunRow): Run {
  return {
    id: row.id,
    cabinetId: row.cabinetId,
    pipelineId: row.pipelineId,
    versionId: row.versionId,
    mode: row.mode,
    trigger: row.trigger,
    receiver: { id: row.receiverId, kind: row.receiverKind },
    input: row.input,
    options: row.options ?? {},
    createdAt: row.createdAt.getTime(),
    parentId: row.parentId ?? undefined,
    waitpointId: row.waitpointId ?? undefined,
  };
}

/** A run's journal, from row `seq` on. */
export async function readEntries(run: RunRef, seq = 0): Promise<Entry[]> {
  const rows = await db()
    .select({ entries: journal.entries })
    .from(journal)
    .where(and(eq(journal.runId, run.id), eq(journal.cabinetId, run.cabinetId), gte(journal.seq, seq)))
    .orderBy(asc(journal.seq));
  return rows.flatMap(({ entries }) => unpack(entries));
}

const readRows = prepared<{ seq: number; entries: string }>(
  "read-journal",
  "select seq, entries from journal where run_id = $1 and seq >= $2 order by seq",
);

/** Reads the checkpoint, and only the rows after it. */
export async function loadLedger(
  executor: Executor,
  run: { id: string; checkpoint: Checkpoint | null },
): Promise<Ledger> {
  const ledger = Ledger.from(run.checkpoint);
  for (const { seq, entries } of await readRows(executor, [run.id, ledger.seq])) {
    ledger.seq = seq;
    // Only a list of entries is ever written there.
    const stored = parseJson(entries) as unknown as StoredEntry[];
    const unpacked = unpack(stored);
    for (const entry of unpacked) ledger.apply(entry);
    ledger.seq = seq + 1;
    ledger.size += entries.length + SAVED_BYTES * (unpacked.length - stored.length);
  }
  return ledger;
}
