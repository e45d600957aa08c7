import { z } from "zod";
import { db } from "@/db/client";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { documentSchema } from "@/server/graph/document";
import { referencesSchema } from "@/server/graph/references";
import { loadReferences } from "@/server/pipelines/references";
import { showSecrets } from "@/server/secrets/show";
import { loadRun } from "./load";

export const getRunDocument = defineUseCase({
  summary: "Reads the document that a run walks: its version's, or the draft as it was when it was tested.",
  needs: "read",
  support: "run.view",
  input: z.object({ id: idSchema }),
  output: z.object({ document: documentSchema, references: referencesSchema }),
  async run(actor, { id }) {
    const { pipeline, version } = await loadRun(db(), actor, id);
    const [{ document }, references] = await Promise.all([
      showSecrets(db(), pipeline, version),
      loadReferences(db(), actor, pipeline),
    ]);
    return { document, references };
  },
});
