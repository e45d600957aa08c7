import { z } from "zod";
import { db } from "@/db/client";
import { defineUseCase, idSchema } from "@/server/access/use-case";
import { describePipeline, pipelineSchema } from "./describe";
import { loadPipeline } from "./load";

export const getPipeline = defineUseCase({
  summary: "Reads a pipeline, with its draft and its receivers' URLs.",
  needs: "read",
  input: z.object({ id: idSchema }),
  output: pipelineSchema,
  run: async (actor, { id }) => describePipeline(db(), await loadPipeline(db(), actor, id)),
});
