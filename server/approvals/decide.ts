import { eq } from "drizzle-orm";
import { z } from "zod";
import { transaction } from "@/db/client";
import { waitpoints } from "@/db/schema/runs";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { notFound, Refusal } from "@/server/foundations/refusal";
import { startedSchema } from "@/server/runs/summary";
import { completeWaitpoint } from "@/server/runtime/waitpoints";
import { selectApprovals } from "./select";

export const decide = defineUseCase({
  summary: "Answers a question in the Inbox, and lets its run go on.",
  needs: "build",
  input: z.object({
    id: idSchema,
    decision: z.enum(["approved", "rejected"]),
    comment: z.string().max(10_000).default(""),
  }),
  output: startedSchema,
  run: (actor, { id, decision, comment }) =>
    transaction(async (tx) => {
      const [approval] = await selectApprovals(tx, actor, eq(waitpoints.id, id));
      if (!approval) throw notFound("approval");

      const value = { decision, comment, by: actor.name };
      if (!(await completeWaitpoint(tx, id, { outcome: "done", value }))) {
        throw new Refusal(
          "conflict",
          "This question is closed: it was decided, it timed out, or its run ended.",
        );
      }
      await audit(tx, actor, "approval.decide", { id: approval.run, name: approval.pipeline.name, decision });
      return { run: approval.run };
    }),
});
