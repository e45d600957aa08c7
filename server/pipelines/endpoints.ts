import { randomBytes } from "node:crypto";
import { and, eq } from "drizzle-orm";
import { z } from "zod";
import type { Executor, Transaction } from "@/db/client";
import { endpoints } from "@/db/schema/pipelines";
import { isAllowed, type Actor } from "@/server/access/actor";
import { contracts } from "@/server/contracts";
import { settings } from "@/server/foundations/settings";
import type { PipelineDocument } from "@/server/graph/document";
import { receiversOf } from "@/server/graph/receivers";
import { receiverContractOf } from "@/server/graph/walk-fields";
import type { PipelineRef } from "@/server/secrets/place";

export const receiverSchema = z.object({ id: z.string(), kind: z.string(), url: z.string().optional() });

export function endpointsOf(pipeline: PipelineRef) {
  return and(eq(endpoints.cabinetId, pipeline.cabinetId), eq(endpoints.pipelineId, pipeline.id));
}

export function newEndpointToken(): string {
  return randomBytes(24).toString("base64url");
}

export function urlOfEndpoint(token: string): string {
  return `${settings().url}/hooks/${token}`;
}

export function hasUrl(kind: string): boolean {
  return receiverContractOf(contracts(), kind)?.hasUrl === true;
}

/** Gives each new receiver its token, so that its URL can be handed out before the first publish. */
export async function reserveEndpoints(tx: Transaction, pipeline: PipelineRef, document: PipelineDocument) {
  const rows = receiversOf(document).map((receiver) => ({
    token: newEndpointToken(),
    cabinetId: pipeline.cabinetId,
    pipelineId: pipeline.id,
    receiverId: receiver.id,
  }));
  if (rows.length > 0) await tx.insert(endpoints).values(rows).onConflictDoNothing();
}

/** Records these as the pipeline's live receivers, and no others. */
export async function openEndpoints(tx: Transaction, pipeline: PipelineRef, document: PipelineDocument) {
  await tx
    .update(endpoints)
    .set({ kind: null, config: null, lastRefusal: null })
    .where(endpointsOf(pipeline));
  for (const { id, kind, config = {} } of receiversOf(document)) {
    await tx
      .update(endpoints)
      .set({ kind, config })
      .where(and(endpointsOf(pipeline), eq(endpoints.receiverId, id)));
  }
}

/** Whoever has a URL can start real runs, so only those who may do that anyway are given one. */
export async function describeReceivers(
  executor: Executor,
  actor: Actor,
  pipeline: PipelineRef,
  document: PipelineDocument,
): Promise<z.infer<typeof receiverSchema>[]> {
  const rows = await executor
    .select({ receiverId: endpoints.receiverId, token: endpoints.token })
    .from(endpoints)
    .where(endpointsOf(pipeline));
  const tokens = new Map(rows.map((row) => [row.receiverId, row.token]));
  const showsUrls = isAllowed(actor, "build");

  return receiversOf(document).map(({ id, kind }) => {
    const token = showsUrls && hasUrl(kind) ? tokens.get(id) : undefined;
    return token ? { id, kind, url: urlOfEndpoint(token) } : { id, kind };
  });
}
