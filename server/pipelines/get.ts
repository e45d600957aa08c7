import { z } from "zod";
import { db } from "@/db/client";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { describePipeline, pipelineSchema } from "./describe";
import { loadPipeline } from "./load";

export const getPipeline = defineUseCase({
  summary: "Reads a pipeline, with its draft and its receivers' URLs.",
  needs: "read",
  support: "pipeline.view",
  input: z.object({ id: idSchema }),
  output: pipelineSchema,
  async run(actor, { id }) {
    const pipeline = await describePipeline(db(), await loadPipeline(db(), actor, id));
    if (!actor.support) return pipeline;
    // Whoever has a receiver's URL can start real runs, even after a grant has ended.
    return { ...pipeline, receivers: pipeline.receivers.map(({ id, kind }) => ({ id, kind })) };
  },
});
