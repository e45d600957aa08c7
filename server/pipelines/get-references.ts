import { z } from "zod";
import { db } from "@/db/client";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { referencesSchema } from "@/server/graph/references";
import { loadPipeline } from "./load";
import { loadReferences } from "./references";

export const getReferences = defineUseCase({
  summary: "What this pipeline's nodes may refer to, and all else that validating it needs.",
  needs: "read",
  support: "pipeline.view",
  input: z.object({ id: idSchema }),
  output: referencesSchema,
  run: async (actor, { id }) => loadReferences(db(), actor, await loadPipeline(db(), actor, id)),
});
