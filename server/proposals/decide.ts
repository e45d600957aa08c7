import { eq } from "drizzle-orm";
import { z } from "zod";
import { transaction, type Transaction } from "@/db/client";
import { proposals } from "@/db/schema/proposals";
import type { Actor } from "@/server/access/actor";
import { idSchema, lineSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { Refusal } from "@/server/foundations/refusal";
import { describeSaved, savedDraftSchema, writeDraft } from "@/server/pipelines/write-draft";
import { checkChange } from "./change";
import { digestOf, lockUndecided, statusOf, type Proposal } from "./load";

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
      await close(tx, actor, proposal, { decision: "accepted" });
      await audit(tx, actor, "proposal.accept", { id, name: proposal.title, pipeline: pipeline.name });
      return describeSaved(tx, actor, written, lifted);
    }),
});

export const rejectProposal = defineUseCase({
  summary: "Closes a proposal, and leaves the draft as it is. Its author can read the `reason`.",
  needs: "build",
  input: z.object({ id: idSchema, reason: lineSchema(1000).optional() }),
  output: z.object({}),
  run: (actor, { id, reason }) =>
    transaction(async (tx) => {
      const { pipeline, proposal } = await lockUndecided(tx, actor, id);
      await close(tx, actor, proposal, { decision: "rejected", reason });
      await audit(tx, actor, "proposal.reject", { id, name: proposal.title, pipeline: pipeline.name });
      return {};
    }),
});

async function close(
  tx: Transaction,
  actor: Actor,
  { id }: Proposal,
  outcome: { decision: Proposal["decision"]; reason?: string },
): Promise<void> {
  await tx
    .update(proposals)
    .set({ ...outcome, decidedBy: actor.name, decidedAt: new Date() })
    .where(eq(proposals.id, id));
}
