import { eq } from "drizzle-orm";
import { z } from "zod";
import { transaction, type Transaction } from "@/db/client";
import { pipelines } from "@/db/schema/pipelines";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { raiseEpoch } from "@/server/cabinets/epoch";
import { reconnectBots } from "@/server/channels/telegram/plan";
import type { PipelineRef } from "@/server/secrets/place";
import { lockPipeline } from "./load";

export const setPaused = defineUseCase({
  summary: "Pauses a pipeline, so that its receivers start nothing, or lets it go on. Runs in flight finish.",
  needs: "build",
  input: z.object({ id: idSchema, paused: z.boolean() }),
  output: z.object({ id: z.string(), paused: z.boolean() }),
  run: (actor, { id, paused }) =>
    transaction(async (tx) => {
      const pipeline = await lockPipeline(tx, actor, id);
      if (pipeline.paused === paused) return { id, paused };

      await writePaused(tx, pipeline, paused);
      await audit(tx, actor, paused ? "pipeline.pause" : "pipeline.unpause", { id, name: pipeline.name });
      return { id, paused };
    }),
});

/** The caller holds the pipeline's lock. */
export async function writePaused(tx: Transaction, pipeline: PipelineRef, paused: boolean): Promise<void> {
  await tx.update(pipelines).set({ paused, updatedAt: new Date() }).where(eq(pipelines.id, pipeline.id));
  await raiseEpoch(tx, pipeline.cabinetId);
  await reconnectBots(tx, pipeline);
}
