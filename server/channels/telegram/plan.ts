import { and, eq, isNull, sql, type SQL } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { bots } from "@/db/schema/channels";
import { pipelines } from "@/db/schema/pipelines";
import type { Actor } from "@/server/access/actor";
import { hashToken } from "@/server/access/token";
import { START_TYPE, type PipelineDocument } from "@/server/graph/document";
import { blocking, type Problem } from "@/server/graph/problem";
import { receiversOf } from "@/server/graph/receivers";
import { opensFor } from "@/server/pipelines/load";
import { openSecret } from "@/server/secrets/open";
import type { PipelineRef } from "@/server/secrets/place";
import { seal, type Binding } from "@/server/secrets/seal";

/* These say what is wanted, in the transaction that changes the pipeline. The keeper then tells Telegram. */

const reconsidered = {
  revision: sql`${bots.revision} + 1`,
  settledFor: null,
  state: { status: "connecting" },
} as const;

/** It names no cabinet, since a bot that is still to be disconnected outlives its own. */
export function botBinding({ tokenHash }: { tokenHash: string }): Binding {
  return ["bot", "", tokenHash];
}

function botsOf(pipeline: PipelineRef) {
  return and(eq(bots.cabinetId, pipeline.cabinetId), eq(bots.pipelineId, pipeline.id));
}

/** After a pause, the end of one, or a new URL. */
export async function reconnectBots(tx: Transaction, pipeline: PipelineRef): Promise<void> {
  await tx.update(bots).set(reconsidered).where(botsOf(pipeline));
}

export function releaseBots(tx: Transaction, pipeline: PipelineRef): Promise<void> {
  return release(tx, botsOf(pipeline));
}

export function releaseBotsOfCabinet(tx: Transaction, cabinetId: string): Promise<void> {
  return release(tx, eq(bots.cabinetId, cabinetId));
}

async function release(tx: Transaction, which: SQL | undefined): Promise<void> {
  await tx
    .update(bots)
    .set({ ...reconsidered, pipelineId: null })
    .where(which);
}

/** Makes the live version's bots the pipeline's, with today's tokens. With any problem, the caller must roll back. */
export async function planBots(
  tx: Transaction,
  actor: Actor,
  pipeline: PipelineRef,
  live: { id: string; document: PipelineDocument },
): Promise<Problem[]> {
  await releaseBots(tx, pipeline);
  const { cabinetId, id: pipelineId } = pipeline;
  const nodeId = live.document.nodes.find(({ type }) => type === START_TYPE)?.id ?? "";
  const problems: Problem[] = [];

  for (const [index, { id: receiverId, kind }] of receiversOf(live.document).entries()) {
    if (kind !== "telegram") continue;
    const path = `receivers/${receiverId}/bot_token`;
    const token = (await openSecret({ cabinetId, pipelineId, versionId: live.id, nodeId, path }, tx))?.trim();
    if (!token) continue;

    const tokenHash = hashToken(token);
    const claim = {
      cabinetId,
      pipelineId,
      receiverId,
      sealedToken: seal(token, botBinding({ tokenHash })),
    };
    const claimed = await tx
      .insert(bots)
      .values({ ...claim, tokenHash, state: reconsidered.state })
      .onConflictDoUpdate({
        target: bots.tokenHash,
        set: { ...claim, ...reconsidered },
        setWhere: isNull(bots.pipelineId),
      })
      .returning({ tokenHash: bots.tokenHash });
    if (claimed.length > 0) continue;

    problems.push(
      blocking("bot_in_use", {
        node: nodeId,
        field: `receivers.${index}.config.bot_token`,
        message: `This Telegram bot already belongs to ${await holderOf(tx, actor, pipeline, tokenHash)}, and a bot can deliver its messages to only one place.`,
        fix: "Remove it there and publish, or make another bot with @BotFather.",
      }),
    );
  }
  return problems;
}

/** A pipeline is named only to those who may open it. */
async function holderOf(
  tx: Transaction,
  actor: Actor,
  pipeline: PipelineRef,
  tokenHash: string,
): Promise<string> {
  const [holder] = await tx
    .select({ id: pipelines.id, name: pipelines.name })
    .from(bots)
    .innerJoin(pipelines, eq(pipelines.id, bots.pipelineId))
    .where(and(eq(bots.tokenHash, tokenHash), eq(bots.cabinetId, actor.cabinetId), opensFor(actor)));
  if (!holder) return "a pipeline that you can't open";
  return holder.id === pipeline.id ? "another receiver of this pipeline" : `the pipeline "${holder.name}"`;
}
