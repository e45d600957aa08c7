import { z } from "zod";
import { db } from "@/db/client";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { describeProposal, proposalSchema } from "./describe";
import { loadProposal } from "./load";

export const getProposal = defineUseCase({
  summary: "Reads a proposal, with what it changes and the problems that the draft would have.",
  needs: "read",
  input: z.object({ id: idSchema }),
  output: proposalSchema,
  async run(actor, { id }) {
    const { pipeline, proposal } = await loadProposal(db(), actor, id);
    return describeProposal(db(), actor, pipeline, proposal);
  },
});
