import { and, eq, inArray, lt, ne, notExists } from "drizzle-orm";
import { db } from "@/db/client";
import { idAt } from "@/db/id";
import { messages, mirrors } from "@/db/schema/portals";
import { runs } from "@/db/schema/runs";

const AT_ONCE = 2000;

/** Old messages leave the history after the runs that picked them up. One that still waits is never deleted. */
export async function expireMessages(
  { cabinetId, pipelineId }: { cabinetId: string; pipelineId?: string },
  cutoff: Date,
  signal?: AbortSignal,
): Promise<void> {
  const run = db()
    .select({ id: runs.id })
    .from(runs)
    .where(and(eq(runs.id, messages.runId), eq(runs.cabinetId, cabinetId)));
  const ofPipeline = pipelineId === undefined ? undefined : eq(mirrors.pipelineId, pipelineId);
  const own = db()
    .select({ id: mirrors.id })
    .from(mirrors)
    .where(and(eq(mirrors.cabinetId, cabinetId), ofPipeline));
  const isOld = and(lt(messages.id, idAt(cutoff.getTime())), ne(messages.status, "waiting"), notExists(run));
  const batch = db()
    .select({ id: messages.id })
    .from(messages)
    .where(and(inArray(messages.mirrorId, own), isOld))
    .limit(AT_ONCE);
  while (!signal?.aborted) {
    const { rowCount } = await db().delete(messages).where(inArray(messages.id, batch));
    if (rowCount !== AT_ONCE) break;
  }
}
