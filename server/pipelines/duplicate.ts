import { z } from "zod";
import { transaction } from "@/db/client";
import { idSchema, lineSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { copyAccess } from "@/server/portals/set-access";
import { carriedBy } from "./carried";
import { describePipeline, pipelineSchema } from "./describe";
import { insertPipeline } from "./insert";
import { loadPipeline } from "./load";
import { checkDraft } from "./write-draft";

export const duplicatePipeline = defineUseCase({
  summary: "Copies a pipeline's draft and knowledge into a new pipeline, with new URLs and no secrets.",
  needs: "build",
  input: z.object({ id: idSchema, name: lineSchema().optional() }),
  output: pipelineSchema,
  run: (actor, input) =>
    transaction(async (tx) => {
      const original = await loadPipeline(tx, actor, input.id);
      const name = input.name ?? `${original.name.slice(0, 190)} (copy)`;
      // A field that became secret after it was stored may still hold its value, so no write is carried over.
      const draft = { ...checkDraft(original.draft, original.draft), writes: [] };
      const carried = await carriedBy(tx, original);
      const knowledge = carried.knowledge?.map((base) => ({ ...base, copied: true as const }));
      const copy = await insertPipeline(tx, actor, name, draft, { ...carried, knowledge });
      await copyAccess(tx, original, copy);
      return describePipeline(tx, actor, { ...copy, closed: original.closed });
    }),
});
