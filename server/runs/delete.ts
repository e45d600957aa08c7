import { and, eq, gte, sql, type SQL } from "drizzle-orm";
import { db } from "@/db/client";
import { runs } from "@/db/schema/runs";

const AT_ONCE = 500;

/**
 * Deletes a cabinet's runs with their traces, a few at a time. Every cabinet's runs share their commits, so a
 * lock that one long delete held on a run would hold up them all. A run that is being written to is left.
 */
export async function deleteRuns(
  cabinetId: string,
  which?: SQL,
  { oldest = "", signal }: { oldest?: string; signal?: AbortSignal } = {},
): Promise<void> {
  // Each batch starts where the last one ended, and so never walks over the dead rows of those before it.
  for (let from: string | undefined = oldest; from !== undefined && !signal?.aborted;) {
    const batch = db()
      .select({ id: runs.id })
      .from(runs)
      .where(and(eq(runs.cabinetId, cabinetId), gte(runs.id, from), which))
      .orderBy(runs.id)
      .limit(AT_ONCE)
      .for("update", { skipLocked: true });
    const deleted: { id: string }[] = await db()
      .delete(runs)
      .where(and(eq(runs.cabinetId, cabinetId), sql`${runs.id} = any(array${batch})`))
      .returning({ id: runs.id });
    from = deleted.map((run) => run.id).sort()[AT_ONCE - 1];
  }
}
