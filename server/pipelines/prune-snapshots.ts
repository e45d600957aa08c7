import { and, eq, isNull, lt, notExists } from "drizzle-orm";
import { db, transaction } from "@/db/client";
import { pipelines, versions } from "@/db/schema/pipelines";
import { runs } from "@/db/schema/runs";
import { secretPlacesOf } from "@/server/secrets/secret-fields";
import { wipeUnusedSecrets } from "@/server/secrets/store";

/** Far longer than it takes for a snapshot's run to be stored. */
const KEPT_MS = 3_600_000;

/** Deletes the snapshots of drafts whose runs are gone, and the secrets that only those could open. */
export async function pruneSnapshots(signal: AbortSignal, now = Date.now()): Promise<void> {
  const itsRuns = db()
    .select({ id: runs.id })
    .from(runs)
    .where(and(eq(runs.pipelineId, versions.pipelineId), eq(runs.versionId, versions.id)));
  const isUnused = and(
    isNull(versions.number),
    lt(versions.createdAt, new Date(now - KEPT_MS)),
    notExists(itsRuns),
  );

  for (const { id } of await db()
    .selectDistinct({ id: versions.pipelineId })
    .from(versions)
    .where(isUnused)) {
    if (signal.aborted) return;
    await transaction(async (tx) => {
      const [pipeline] = await tx.select().from(pipelines).where(eq(pipelines.id, id)).for("no key update");
      if (!pipeline) return;
      await tx
        .delete(versions)
        .where(and(eq(versions.cabinetId, pipeline.cabinetId), eq(versions.pipelineId, id), isUnused));
      await wipeUnusedSecrets(tx, pipeline, secretPlacesOf(pipeline.draft));
    });
  }
}
