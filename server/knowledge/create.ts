import { z } from "zod";
import { transaction } from "@/db/client";
import { idSchema, lineSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { lockPipeline } from "@/server/pipelines/load";
import { insertBase } from "./insert";

export const createBase = defineUseCase({
  summary: "Makes an empty knowledge base, which only this pipeline's agents can search.",
  needs: "build",
  input: z.object({ pipelineId: idSchema, name: lineSchema() }),
  output: z.object({ id: z.string(), name: z.string() }),
  run: (actor, { pipelineId, name }) =>
    transaction(async (tx) => insertBase(tx, actor, await lockPipeline(tx, actor, pipelineId), { name })),
});
