import { and, asc, eq, inArray } from "drizzle-orm";
import type { Executor, Transaction } from "@/db/client";
import { liveReferences, pipelines } from "@/db/schema/pipelines";
import { idSchema } from "@/server/access/schemas";
import { contracts } from "@/server/contracts";
import type { ReferenceKind } from "@/server/graph/contract";
import type { PipelineDocument } from "@/server/graph/document";
import { reachableNodes } from "@/server/graph/tree";
import { fieldsOf } from "@/server/graph/walk-fields";
import type { PipelineRef } from "@/server/secrets/place";

interface Target {
  kind: ReferenceKind;
  targetId: string;
  calls: boolean;
}

/** What a document refers to, each once. Nodes that never run don't count. */
export function targetsIn(document: PipelineDocument): Target[] {
  const targets = new Map<string, Target>();
  for (const { field, value, applies } of reachableNodes(document).flatMap((node) =>
    fieldsOf(contracts(), node),
  )) {
    if (field.kind !== "reference" || !applies) continue;
    for (const target of [value].flat()) {
      const targetId = idSchema.safeParse(target).data;
      if (targetId === undefined) continue;
      const key = `${field.to} ${targetId}`;
      const calls = field.calls !== undefined || targets.get(key)?.calls === true;
      targets.set(key, { kind: field.to, targetId, calls });
    }
  }
  return [...targets.values()];
}

/** Replaces the record of what the pipeline's published version refers to. */
export async function recordLiveReferences(
  tx: Transaction,
  pipeline: PipelineRef,
  document: PipelineDocument,
) {
  const { cabinetId, id: pipelineId } = pipeline;
  const rows = targetsIn(document).map((target) => ({ cabinetId, pipelineId, ...target }));
  await tx
    .delete(liveReferences)
    .where(and(eq(liveReferences.cabinetId, cabinetId), eq(liveReferences.pipelineId, pipelineId)));
  if (rows.length > 0) await tx.insert(liveReferences).values(rows);
}

/** The pipelines whose published version refers to one of these things. */
export function usersOf(executor: Executor, cabinetId: string, kind: ReferenceKind, targetIds: string[]) {
  return executor
    .select({
      id: pipelines.id,
      name: pipelines.name,
      targetId: liveReferences.targetId,
      calls: liveReferences.calls,
    })
    .from(liveReferences)
    .innerJoin(pipelines, eq(pipelines.id, liveReferences.pipelineId))
    .where(
      and(
        eq(liveReferences.cabinetId, cabinetId),
        eq(liveReferences.kind, kind),
        inArray(liveReferences.targetId, targetIds),
      ),
    )
    .orderBy(asc(pipelines.name));
}

/** The other pipelines whose published version starts this one. */
export async function callersOf(executor: Executor, pipeline: PipelineRef) {
  const users = await usersOf(executor, pipeline.cabinetId, "pipeline", [pipeline.id]);
  return users.filter((user) => user.calls && user.id !== pipeline.id);
}

/** The ids of the things of one kind that the pipeline's published version refers to. */
export async function targetsOf(
  executor: Executor,
  pipeline: PipelineRef,
  kind: ReferenceKind,
): Promise<string[]> {
  const rows = await executor
    .select({ id: liveReferences.targetId })
    .from(liveReferences)
    .where(and(eq(liveReferences.pipelineId, pipeline.id), eq(liveReferences.kind, kind)));
  return rows.map(({ id }) => id);
}
