import { z } from "zod";
import { db } from "@/db/client";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { describePipeline, pipelineSchema } from "./describe";
import { loadPipeline } from "./load";

export const getPipeline = defineUseCase({
  summary: "Reads a pipeline, with its draft. Its receivers have their URLs only for a caller who may build.",
  needs: "read",
  support: "pipeline.view",
  input: z.object({ id: idSchema }),
  output: pipelineSchema,
  run: async (actor, { id }) => describePipeline(db(), actor, await loadPipeline(db(), actor, id)),
});
