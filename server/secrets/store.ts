import { and, eq, gt, inArray, isNull, notExists, notInArray, or, sql } from "drizzle-orm";
import type { Executor, Transaction } from "@/db/client";
import { versions } from "@/db/schema/pipelines";
import { secrets } from "@/db/schema/secrets";
import type { SecretWrite } from "./lift";
import { bindingOf, fieldKey, placeKey, type PipelineRef } from "./place";
import { seal } from "./seal";

function ofPipeline(pipeline: PipelineRef) {
  return and(eq(secrets.cabinetId, pipeline.cabinetId), eq(secrets.pipelineId, pipeline.id));
}

/** The places that have a secret, as the draft of this revision, or a version made from it, sees them today. */
export async function savedPlaces(
  executor: Executor,
  pipeline: PipelineRef,
  revision: number,
): Promise<Set<string>> {
  const rows = await executor
    .select({ place: secrets.place })
    .from(secrets)
    .where(and(ofPipeline(pipeline), or(isNull(secrets.leftAt), gt(secrets.leftAt, revision))));
  return new Set(rows.map((row) => row.place));
}

/** Applies what a new revision says about each of its secret fields. Gives the writes that changed something. */
export async function storeSecrets(
  tx: Transaction,
  pipeline: PipelineRef,
  revision: number,
  writes: SecretWrite[],
): Promise<SecretWrite[]> {
  const rows = await tx
    .select({ place: secrets.place, field: secrets.field, leftAt: secrets.leftAt })
    .from(secrets)
    .where(ofPipeline(pipeline));

  const fields = new Set(writes.map((write) => fieldKey(write.place)));
  const leaving = rows.filter((row) => row.leftAt === null && !fields.has(row.field)).map((row) => row.place);
  if (leaving.length > 0) {
    await tx
      .update(secrets)
      .set({ leftAt: revision })
      .where(and(ofPipeline(pipeline), inArray(secrets.place, leaving)));
  }

  const stored = new Map(rows.map((row) => [row.place, row]));
  const changes = writes.filter((write) => changesSomething(write, stored.get(placeKey(write.place))));
  for (const write of changes) await apply(tx, pipeline, write);
  return changes;
}

function changesSomething(write: SecretWrite, stored: { leftAt: number | null } | undefined): boolean {
  switch (write.action) {
    case "replace":
      return true;
    // A secret that the draft has left is not the draft's to delete: it shows none there.
    case "delete":
      return stored?.leftAt === null;
    case "reclaim":
      return stored !== undefined && stored.leftAt !== null;
    case "keep":
      return false;
  }
}

async function apply(tx: Transaction, pipeline: PipelineRef, write: SecretWrite): Promise<void> {
  const place = placeKey(write.place);
  const here = and(ofPipeline(pipeline), eq(secrets.place, place));

  if (write.action === "delete") await tx.delete(secrets).where(here);
  if (write.action === "reclaim") await tx.update(secrets).set({ leftAt: null }).where(here);
  if (write.action === "replace") {
    const value = { sealed: seal(write.secret, bindingOf(pipeline, write.place)), leftAt: null };
    await tx
      .insert(secrets)
      .values({
        cabinetId: pipeline.cabinetId,
        pipelineId: pipeline.id,
        place,
        field: fieldKey(write.place),
        ...value,
      })
      .onConflictDoUpdate({ target: [secrets.pipelineId, secrets.place], set: value });
  }
}

/** Wipes the secrets that neither the draft, which has these places, nor any version can open. */
export async function wipeUnusedSecrets(
  tx: Transaction,
  pipeline: PipelineRef,
  draftPlaces: string[],
): Promise<void> {
  const versionsThatOpenIt = tx
    .select({ id: versions.id })
    .from(versions)
    .where(
      and(
        eq(versions.cabinetId, pipeline.cabinetId),
        eq(versions.pipelineId, pipeline.id),
        sql`${secrets.place} = any(${versions.secretPlaces})`,
        or(isNull(secrets.leftAt), gt(secrets.leftAt, versions.revision)),
      ),
    );
  await tx
    .delete(secrets)
    .where(and(ofPipeline(pipeline), notInArray(secrets.place, draftPlaces), notExists(versionsThatOpenIt)));
}
