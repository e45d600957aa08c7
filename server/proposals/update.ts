import { eq } from "drizzle-orm";
import { z } from "zod";
import { transaction } from "@/db/client";
import { proposals } from "@/db/schema/proposals";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { Refusal } from "@/server/foundations/refusal";
import { checkChange } from "./change";
import { describeProposal, proposalSchema } from "./describe";
import { basedOn, lockUndecided } from "./load";
import { mergeChange } from "./merge";

export const updateProposal = defineUseCase({
  summary: "Carries an outdated proposal over to today's draft. If both changed one node, it gets 409.",
  // Whoever may only propose can't change a proposal while a person is reading it.
  needs: "build",
  input: z.object({ id: idSchema }),
  output: proposalSchema,
  run: (actor, { id }) =>
    transaction(async (tx) => {
      const { pipeline, proposal } = await lockUndecided(tx, actor, id);
      const merged = mergeChange(proposal.base, proposal.document, pipeline.draft);
      if ("conflicts" in merged) {
        const nodes = merged.conflicts.slice(0, 5).map((node) => `"${node}"`);
        const message = `The draft and this proposal have both changed ${nodes.join(", ")}. Reject it, and make a new one.`;
        throw new Refusal("conflict", message, { code: "overlap" });
      }

      const { lifted } = await checkChange(tx, pipeline, { ...merged, revision: pipeline.revision });
      const updated = { ...basedOn(pipeline), document: lifted.document };
      await tx.update(proposals).set(updated).where(eq(proposals.id, id));
      await audit(tx, actor, "proposal.update", { id, name: proposal.title, pipeline: pipeline.name });
      return describeProposal(tx, actor, pipeline, { ...proposal, ...updated });
    }),
});
