import { z } from "zod";
import { transaction } from "@/db/client";
import { defineUseCase, idSchema } from "@/server/access/use-case";
import { lockPipeline } from "@/server/pipelines/load";
import { insertPrompt } from "./insert";
import { promptFields, promptSchema } from "./load";

export const createRole = defineUseCase({
  summary: "Writes a role, which says who an agent is. Every pipeline in the cabinet can use it.",
  needs: "build",
  input: z.object(promptFields),
  output: promptSchema,
  run: (actor, input) =>
    transaction((tx) => insertPrompt(tx, actor, { ...input, kind: "role", pipelineId: null })),
});

export const createMission = defineUseCase({
  summary: "Writes a mission, which says what an agent must do in this pipeline.",
  needs: "build",
  input: z.object({ pipeline: idSchema, ...promptFields }),
  output: promptSchema,
  run: (actor, { pipeline, name, text }) =>
    transaction(async (tx) => {
      const { id } = await lockPipeline(tx, actor, pipeline);
      return insertPrompt(tx, actor, { name, text, kind: "mission", pipelineId: id });
    }),
});
