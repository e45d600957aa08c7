import { and, eq, getTableColumns, sql, type SQL } from "drizzle-orm";
import { db, prepared } from "@/db/client";
import { databaseError } from "@/db/errors";
import { runs } from "@/db/schema/runs";
import { noteEpoch } from "../hosting/seen-epochs";
import { HAS_ITS_TURN } from "./lanes";
import type { RunRow } from "./rows";

const BYTES_PER_WEIGHT = 128 * 1024;

/** A walk holds its input in memory, so a run with a large one counts as several. */
export function weightOf(inputBytes: number): number {
  return 1 + Math.floor(inputBytes / BYTES_PER_WEIGHT);
}

// PostgreSQL knows a stored text's length without reading it.
const storedWeight = sql<number>`1 + octet_length(input) / ${sql.raw(String(BYTES_PER_WEIGHT))}`;

/** Which of a cabinet's queued runs to take: one, or the oldest few, until their weights reach the limit. */
export type Claim = { cabinetId: string } & ({ id: string } | { limit: number });

/** Makes this process the owner of queued runs whose turn it is. */
export async function claimRuns(owner: string, claim: Claim): Promise<(RunRow & { weight: number })[]> {
  const which: SQL | undefined = "id" in claim ? eq(runs.id, claim.id) : undefined;
  const limit = "limit" in claim ? claim.limit : 1;
  const oldest = db()
    .select({ id: runs.id, position: runs.position, weight: storedWeight.as("weight") })
    .from(runs)
    .where(and(eq(runs.cabinetId, claim.cabinetId), sql`status = 'queued'`, which, sql.raw(HAS_ITS_TURN)))
    .orderBy(runs.position)
    .limit(limit)
    .for("no key update", "limit" in claim ? { skipLocked: true } : {});
  const chosen = sql`(
    select id from (select id, sum(weight) over (order by position) - weight as ahead from ${oldest} as oldest) as summed
    where ahead < ${limit}
  )`;

  const epoch = sql`(select epoch from cabinets where id = ${claim.cabinetId})`.mapWith(Number);

  try {
    const rows = await db()
      .update(runs)
      .set({ status: "running", owner, fence: sql`${runs.fence} + 1`, due: false })
      .where(sql`${runs.id} = any(array${chosen})`)
      .returning({ ...getTableColumns(runs), weight: storedWeight, epoch });
    if (rows[0]) noteEpoch(claim.cabinetId, rows[0].epoch);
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
