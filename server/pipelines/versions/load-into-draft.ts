import { z } from "zod";
import { transaction } from "@/db/client";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { showSecrets } from "@/server/secrets/show";
import { lockPipeline, requireRevision } from "../load";
import { findVersion, versionFields } from "../version";
import { checkDraft, describeSaved, savedDraftSchema, writeDraft } from "../write-draft";

export const loadVersion = defineUseCase({
  summary: "Replaces the draft with a version, and publishes nothing. With `revision`, only that draft.",
  needs: "build",
  input: z.object({ ...versionFields, revision: z.number().int().optional() }),
  output: savedDraftSchema,
  run: (actor, input) =>
    transaction(async (tx) => {
      const pipeline = await lockPipeline(tx, actor, input.id);
      requireRevision(pipeline, input.revision);
      const version = await findVersion(tx, pipeline, input.version);
      const { document } = await showSecrets(tx, pipeline, version);

      const draft = checkDraft(document, version.document);
      const written = await writeDraft(tx, actor, pipeline, draft);
      await audit(tx, actor, "pipeline.load_version", {
        id: pipeline.id,
        name: pipeline.name,
        version: input.version,
      });
      return describeSaved(tx, actor, written, draft);
    }),
});
