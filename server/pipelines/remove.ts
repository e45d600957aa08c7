import { and, desc, eq, isNotNull, isNull } from "drizzle-orm";
import { z } from "zod";
import { db, transaction, type Executor, type Transaction } from "@/db/client";
import { pipelines } from "@/db/schema/pipelines";
import { runs } from "@/db/schema/runs";
import type { Actor } from "@/server/access/actor";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { raiseEpoch } from "@/server/cabinets/epoch";
import { releaseBots } from "@/server/channels/telegram/plan";
import { Refusal } from "@/server/foundations/refusal";
import { expireMessages } from "@/server/portals/expire";
import { releaseMirrors, requireUnrouted } from "@/server/portals/release";
import { deleteRuns } from "@/server/runs/delete";
import { cancelRun } from "@/server/runtime/end";
import type { RunRef } from "@/server/runtime/run";
import { callersOf } from "./live-references";
import { lockPipeline, type Pipeline } from "./load";
import { writePaused } from "./set-paused";

const CANCELS_AT_ONCE = 20;

export const removePipeline = defineUseCase({
  summary:
    "Deletes a pipeline with its versions, secrets and runs. Refused while a published pipeline calls it.",
  needs: "build",
  input: z.object({ id: idSchema }),
  output: z.object({ id: z.string() }),
  async run(actor, { id }) {
    const paused = await transaction(async (tx) => {
      const pipeline = await lockUnused(tx, actor, id);
      await writePaused(tx, pipeline, true);
      // What follows can be cut off, and the history that it has deleted by then is gone.
      await audit(tx, actor, "pipeline.clear_history", { id, name: pipeline.name });
      return pipeline;
    });
    await clearHistory(paused);

    return transaction(async (tx) => {
      const pipeline = await lockUnused(tx, actor, id);
      await releaseMirrors(tx, pipeline);
      for (const run of await unfinishedRuns(tx, pipeline)) await cancelRun(tx, run);
      await releaseBots(tx, pipeline);
      await tx.delete(pipelines).where(eq(pipelines.id, id));
      await audit(tx, actor, "pipeline.delete", { id, name: pipeline.name });
      return { id };
    });
  },
});

async function lockUnused(tx: Transaction, actor: Actor, id: string): Promise<Pipeline> {
  const pipeline = await lockPipeline(tx, actor, id);
  // This takes the cabinet's lock, so no caller can be published between the check and the commit.
  await raiseEpoch(tx, actor.cabinetId);

  const callers = await callersOf(tx, pipeline);
  if (callers.length > 0) {
    const names = callers.map((caller) => `"${caller.name}"`).join(", ");
    throw new Refusal(
      "conflict",
      `"${pipeline.name}" is called by the published version of ${names}. Remove the call and publish again, then delete it.`,
      { code: "in_use" },
    );
  }
  await requireUnrouted(tx, pipeline);
  return pipeline;
}

/** In short transactions, which leaves little to the last. Whoever waits for one of its runs hears that it ended. */
async function clearHistory(pipeline: Pipeline): Promise<void> {
  const { id, cabinetId } = pipeline;
  const unfinished = await unfinishedRuns(db(), pipeline);
  for (let at = 0; at < unfinished.length; at += CANCELS_AT_ONCE) {
    await transaction(async (tx) => {
      for (const run of unfinished.slice(at, at + CANCELS_AT_ONCE)) await cancelRun(tx, run);
    });
  }
  await deleteRuns(cabinetId, and(eq(runs.pipelineId, id), isNotNull(runs.endedAt)));
  await expireMessages({ cabinetId, pipelineId: id }, new Date());
}

/** Newest first, since a conversation's next run would start when the one before it is cancelled. */
function unfinishedRuns(executor: Executor, pipeline: Pipeline): Promise<RunRef[]> {
  return executor
    .select({ id: runs.id, cabinetId: runs.cabinetId })
    .from(runs)
    .where(and(eq(runs.pipelineId, pipeline.id), isNull(runs.endedAt)))
    .orderBy(desc(runs.id));
}
