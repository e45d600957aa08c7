import { sql } from "drizzle-orm";
import { db } from "@/db/client";
import { runs } from "@/db/schema/runs";
import { host } from "@/server/runtime/host";
import type { RunRef } from "@/server/runtime/run";
import { HAS_ITS_TURN } from "@/server/runtime/store/lanes";
import { isRun } from "@/server/runtime/store/rows";

/** A slice ends at the first moment after this with no call under way; after the longer time, it starts no more. */
const SLICE_MS = 20_000;
const LONGEST_SLICE_MS = 60_000;

/** What a run's function does next. */
export type Next = "advance" | "wait" | "stop";

export async function advanceSlice(run: RunRef): Promise<Next> {
  const { walkers } = host();
  const timers = [
    setTimeout(() => walkers.get(run.id)?.drain({ whenQuiet: true }), SLICE_MS),
    setTimeout(() => walkers.get(run.id)?.drain(), LONGEST_SLICE_MS),
  ];
  const left = await walkers.advance(run).finally(() => timers.forEach(clearTimeout));
  if (left === undefined) return nextFor(run);
  if (left === "waiting") return "wait";
  return left === "queued" ? "advance" : "stop";
}

export async function isWorthWaking(run: RunRef): Promise<boolean> {
  return (await nextFor(run)) !== "wait";
}

/** A run that is being walked has a function already, or gets one when it is taken over. */
async function nextFor(run: RunRef): Promise<Next> {
  const [row] = await db()
    .select({ status: runs.status, hasItsTurn: sql<boolean>`${sql.raw(HAS_ITS_TURN)}` })
    .from(runs)
    .where(isRun(run));
  if (row?.status === "queued") return row.hasItsTurn ? "advance" : "wait";
  return row?.status === "waiting" ? "wait" : "stop";
}
