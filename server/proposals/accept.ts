import { z } from "zod";
import { transaction } from "@/db/client";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { Refusal } from "@/server/foundations/refusal";
import { describeSaved, savedDraftSchema, writeDraft } from "@/server/pipelines/write-draft";
import { checkChange } from "./change";
import { recordDecision } from "./record-decision";
import { digestOf, lockUndecided, statusOf } from "./load";

export const acceptProposal = defineUseCase({
  summary: "Puts a proposal's change in the draft, and publishes nothing. An outdated one gets 409.",
  needs: "build",
  input: z.object({ id: idSchema }),
  output: savedDraftSchema,
  run: (actor, { id }) =>
    transaction(async (tx) => {
      const { pipeline, proposal } = await lockUndecided(tx, actor, id);
      if (statusOf(proposal, digestOf(pipeline.draft)) === "outdated") {
        const message =
          "The draft has changed since this proposal was made, and accepting it would undo that work. Update the proposal, or make a new one.";
        throw new Refusal("conflict", message, { code: "outdated" });
      }

      // Checked again, since a secret can be saved without a change to the document.
      const change = { document: proposal.document, revision: pipeline.revision };
      const { lifted } = await checkChange(tx, pipeline, change);
      const written = await writeDraft(tx, actor, pipeline, lifted);
      await recordDecision(tx, actor, proposal, { decision: "accepted" });
      await audit(tx, actor, "proposal.accept", { id, name: proposal.title, pipeline: pipeline.name });
      return describeSaved(tx, actor, written, lifted);
    }),
});
