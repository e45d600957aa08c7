import { and, eq, sql, type SQL } from "drizzle-orm";
import { db, prepared } from "@/db/client";
import { databaseError } from "@/db/errors";
import { runs } from "@/db/schema/runs";
import { HAS_ITS_TURN } from "./lanes";
import type { RunRow } from "./rows";

/** Which of a cabinet's queued runs to take: one, or the oldest few. */
export type Claim = { cabinetId: string } & ({ id: string } | { limit: number });

/** Makes this process the owner of queued runs whose turn it is. */
export async function claimRuns(owner: string, claim: Claim): Promise<RunRow[]> {
  const which: SQL | undefined = "id" in claim ? eq(runs.id, claim.id) : undefined;
  const chosen = db()
    .select({ id: runs.id })
    .from(runs)
    .where(and(eq(runs.cabinetId, claim.cabinetId), sql`status = 'queued'`, which, sql.raw(HAS_ITS_TURN)))
    .orderBy(runs.position)
    .limit("limit" in claim ? claim.limit : 1)
    .for("no key update", "limit" in claim ? { skipLocked: true } : {});

  try {
    const rows = await db()
      .update(runs)
      .set({ status: "running", owner, fence: sql`${runs.fence} + 1`, due: false })
      .where(sql`${runs.id} = any(array${chosen})`)
      .returning();
    return rows.sort((a, b) => a.position - b.position);
  } catch (error) {
    // Another process took a run of the same conversation at the same moment. The next look sees that.
    if (databaseError(error)?.constraint === "runs_one_turn_in_lane") return claimRuns(owner, claim);
    throw error;
  }
}

/** Gives up running runs, whose owner can no longer write to them. */
export async function requeue(which: SQL | undefined): Promise<{ id: string; cabinetId: string }[]> {
  return db()
    .update(runs)
    .set({ status: "queued", owner: null, fence: sql`${runs.fence} + 1` })
    .where(and(sql`status = 'running'`, which))
    .returning({ id: runs.id, cabinetId: runs.cabinetId });
}

// One probe of the index for each cabinet, however many runs it has queued.
const selectCabinets = prepared<{ id: string }>(
  "cabinets-with-queue",
  `with recursive found(id) as (
     select min(cabinet_id) from runs where status = 'queued'
     union all
     select (select min(cabinet_id) from runs where status = 'queued' and cabinet_id > found.id)
     from found where found.id is not null
   )
   select id from found where id is not null`,
);

export async function cabinetsWithQueue(): Promise<string[]> {
  return (await selectCabinets(db())).map(({ id }) => id);
}
