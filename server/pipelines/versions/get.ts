import { z } from "zod";
import { db } from "@/db/client";
import { defineUseCase } from "@/server/access/use-case";
import { documentSchema, valueSchema } from "@/server/graph/document";
import { showSecrets } from "@/server/secrets/show";
import { loadPipeline } from "../load";
import { findVersion, summariseVersion, versionFields, versionSummarySchema } from "../version";

export const getVersion = defineUseCase({
  summary: "Reads one version, with its document and the texts of its roles and missions.",
  needs: "read",
  support: "pipeline.view",
  input: z.object(versionFields),
  output: versionSummarySchema.extend({
    document: documentSchema,
    frozen: z.record(z.string(), valueSchema),
  }),
  async run(actor, input) {
    const pipeline = await loadPipeline(db(), actor, input.id);
    const version = await findVersion(db(), pipeline, input.version);
    const { document } = await showSecrets(db(), pipeline, version);
    return { ...summariseVersion(pipeline, version), document, frozen: version.frozen };
  },
});
