import { z } from "zod";
import { transaction } from "@/db/client";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { documentSchema } from "@/server/graph/document";
import { lockPipeline, requireRevision } from "./load";
import { checkDraft, describeSaved, savedDraftSchema, writeDraft } from "./write-draft";

export const saveDraft = defineUseCase({
  summary: "Replaces the draft. `revision` is the one that was read; a stale one gets 409.",
  needs: "build",
  input: z.object({ id: idSchema, document: documentSchema, revision: z.number().int() }),
  output: savedDraftSchema,
  run: (actor, input) =>
    transaction(async (tx) => {
      const pipeline = await lockPipeline(tx, actor, input.id);
      requireRevision(pipeline, input.revision);
      const draft = checkDraft(input.document, pipeline.draft);
      return describeSaved(tx, actor, await writeDraft(tx, actor, pipeline, draft), draft);
    }),
});
