import { z } from "zod";
import { db } from "@/db/client";
import { defineUseCase } from "@/server/access/use-case";
import { diffDocuments, diffSchema } from "@/server/graph/diff";
import { showSecrets } from "@/server/secrets/show";
import { showDraft } from "./describe";
import { loadPipeline } from "./load";
import { findVersion, versionFields } from "./version";

export const diffVersion = defineUseCase({
  summary: "What changed from a version to the draft. Moving a node is no change.",
  needs: "read",
  input: z.object(versionFields),
  output: diffSchema,
  async run(actor, input) {
    const pipeline = await loadPipeline(db(), actor, input.id);
    const from = await showSecrets(db(), pipeline, await findVersion(db(), pipeline, input.version));
    const to = await showDraft(db(), pipeline);
    return diffDocuments(from.document, to.document);
  },
});
