import { z } from "zod";
import { db } from "@/db/client";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { problemSchema } from "@/server/graph/problem";
import { showDraft } from "./describe";
import { loadPipeline } from "./load";
import { findProblems } from "./problems";

export const validateDraft = defineUseCase({
  summary: "Lists the draft's problems. Errors block publishing, and warnings don't.",
  needs: "read",
  input: z.object({ id: idSchema }),
  output: z.object({ problems: z.array(problemSchema) }),
  async run(actor, { id }) {
    const pipeline = await loadPipeline(db(), actor, id);
    const { document } = await showDraft(db(), pipeline);
    return { problems: await findProblems(db(), actor, pipeline, document) };
  },
});
