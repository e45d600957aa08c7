import { z } from "zod";
import { transaction } from "@/db/client";
import { idSchema, lineSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { recordDecision } from "./record-decision";
import { lockUndecided } from "./load";

export const rejectProposal = defineUseCase({
  summary: "Closes a proposal, and leaves the draft as it is. Its author can read the `reason`.",
  needs: "build",
  input: z.object({ id: idSchema, reason: lineSchema(1000).optional() }),
  output: z.object({}),
  run: (actor, { id, reason }) =>
    transaction(async (tx) => {
      const { pipeline, proposal } = await lockUndecided(tx, actor, id);
      await recordDecision(tx, actor, proposal, { decision: "rejected", reason });
      await audit(tx, actor, "proposal.reject", { id, name: proposal.title, pipeline: pipeline.name });
      return {};
    }),
});
