import { z } from "zod";
import { transaction } from "@/db/client";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { Refusal } from "@/server/foundations/refusal";
import { lockPipeline } from "@/server/pipelines/load";
import { insertPrompt } from "./insert";
import { promptFields, promptSchema } from "./load";

export const createRole = defineUseCase({
  summary:
    "Writes a role, which says who an agent is. Every pipeline can use it, unless it is private to a closed one.",
  needs: "build",
  input: z.object({ ...promptFields, privateTo: idSchema.optional().describe("A closed pipeline's id.") }),
  output: promptSchema,
  run: (actor, { privateTo, ...role }) =>
    transaction(async (tx) => {
      if (privateTo !== undefined && !(await lockPipeline(tx, actor, privateTo)).closed)
        throw new Refusal("invalid", "Only a closed canvas has private roles. Close it first.");
      return insertPrompt(tx, actor, { ...role, kind: "role", pipelineId: privateTo ?? null });
    }),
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
