import { eq } from "drizzle-orm";
import { z } from "zod";
import { transaction } from "@/db/client";
import { knowledgeBases } from "@/db/schema/knowledge";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { Refusal } from "@/server/foundations/refusal";
import { usersOf } from "@/server/pipelines/live-references";
import { lockPipeline } from "@/server/pipelines/load";
import { loadBase } from "./load";

export const removeBase = defineUseCase({
  summary: "Deletes a knowledge base with its files. Refused while the published version searches it.",
  needs: "build",
  input: z.object({ id: idSchema }),
  output: z.object({ id: z.string() }),
  run: (actor, { id }) =>
    transaction(async (tx) => {
      const { name, pipelineId } = await loadBase(tx, actor, id);
      // So that nothing is published between the check and the delete.
      await lockPipeline(tx, actor, pipelineId);
      if ((await usersOf(tx, actor.cabinetId, "knowledge", [id])).length > 0) {
        throw new Refusal(
          "conflict",
          `The published version searches "${name}". Remove the agent's tool and publish again, then delete it.`,
          { code: "in_use" },
        );
      }
      await tx.delete(knowledgeBases).where(eq(knowledgeBases.id, id));
      await audit(tx, actor, "knowledge_base.delete", { id, name });
      return { id };
    }),
});
