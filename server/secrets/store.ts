import { and, eq, gt, inArray, isNull, notExists, notInArray, or, sql } from "drizzle-orm";
import type { Executor, Transaction } from "@/db/client";
import { newId } from "@/db/id";
import { versions } from "@/db/schema/pipelines";
import { secrets } from "@/db/schema/secrets";
import type { SecretWrite } from "./lift";
import { bindingOf, fieldKey, placeKey, type Place, type PipelineRef } from "./place";
import { findRenames } from "./renames";
import { seal, unseal } from "./seal";

type Row = typeof secrets.$inferSelect;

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

/**
 * Applies what a new revision says about each of its secret fields, and gives the writes that changed something.
 * `former` are the fields of the revision before.
 */
export async function storeSecrets(
  tx: Transaction,
  pipeline: PipelineRef,
  revision: number,
  writes: SecretWrite[],
  former: SecretWrite[],
): Promise<SecretWrite[]> {
  const rows = await tx.select().from(secrets).where(ofPipeline(pipeline));

  const fields = new Set(writes.map((write) => fieldKey(write.place)));
  const leaving = rows.filter((row) => row.leftAt === null && !fields.has(row.field));
  if (leaving.length > 0) {
    await tx
      .update(secrets)
      .set({ leftAt: revision })
      .where(
        and(
          ofPipeline(pipeline),
          inArray(
            secrets.place,
            leaving.map((row) => row.place),
          ),
        ),
      );
  }

  const stored = new Map(rows.map((row) => [row.place, row]));
  const changes = writes.filter((write) => changesSomething(write, stored.get(placeKey(write.place))));
  for (const write of changes) await apply(tx, pipeline, write, rows);

  const unplaced = writes.filter(({ action, place }) => action === "reclaim" && !stored.has(placeKey(place)));
  const left = new Map(leaving.map((row) => [row.place, row]));
  const gone = former.filter(({ place }) => left.has(placeKey(place)));
  for (const [was, write] of findRenames(gone, unplaced)) {
    const row = left.get(placeKey(was.place));
    if (!row) continue;
    await put(
      tx,
      pipeline,
      filing(write.place),
      unseal(row.sealed, bindingOf(pipeline, row.place)),
      row.lineage,
    );
    changes.push(write);
  }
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

async function apply(tx: Transaction, pipeline: PipelineRef, write: SecretWrite, rows: Row[]): Promise<void> {
  const here = filing(write.place);
  const at = (places: string[]) => and(ofPipeline(pipeline), inArray(secrets.place, places));
  const lineage = rows.find((row) => row.place === here.place && row.leftAt === null)?.lineage ?? newId();
  const earlier = rows.filter((row) => row.lineage === lineage && row.leftAt !== null);

  if (write.action === "delete") {
    const places = [here, ...earlier].map((row) => row.place);
    await tx.delete(secrets).where(and(at(places), eq(secrets.lineage, lineage)));
  }
  if (write.action === "reclaim")
    await tx
      .update(secrets)
      .set({ leftAt: null })
      .where(at([here.place]));
  if (write.action !== "replace") return;

  await put(tx, pipeline, here, write.secret, lineage);
  for (const { place } of earlier) {
    const sealed = seal(write.secret, bindingOf(pipeline, place));
    await tx
      .update(secrets)
      .set({ sealed })
      .where(and(at([place]), eq(secrets.lineage, lineage)));
  }
}

function filing(place: Place): Pick<Row, "place" | "field"> {
  return { place: placeKey(place), field: fieldKey(place) };
}

async function put(
  tx: Transaction,
  pipeline: PipelineRef,
  filed: Pick<Row, "place" | "field">,
  secret: string,
  lineage: string,
): Promise<void> {
  const value = { sealed: seal(secret, bindingOf(pipeline, filed.place)), lineage, leftAt: null };
  await tx
    .insert(secrets)
    .values({ cabinetId: pipeline.cabinetId, pipelineId: pipeline.id, ...filed, ...value })
    .onConflictDoUpdate({ target: [secrets.pipelineId, secrets.place], set: value });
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
