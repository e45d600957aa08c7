import { z } from "zod";
import { db } from "@/db/client";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { diffDocuments, diffSchema } from "@/server/graph/diff";
import { problemSchema } from "@/server/graph/problem";
import { loadPipeline } from "@/server/pipelines/load";
import { findProblems } from "@/server/pipelines/problems";
import { changeFields, checkChange } from "./change";

export const previewChange = defineUseCase({
  summary: "Checks a change as a proposal would be checked, and stores nothing.",
  needs: "read",
  input: z.object({ id: idSchema, ...changeFields }),
  output: z.object({ diff: diffSchema, problems: z.array(problemSchema) }),
  async run(actor, { id, ...change }) {
    const pipeline = await loadPipeline(db(), actor, id);
    const { draft, proposed } = await checkChange(db(), pipeline, change);
    return {
      diff: diffDocuments(draft, proposed),
      problems: await findProblems(db(), actor, pipeline, proposed),
    };
  },
});
