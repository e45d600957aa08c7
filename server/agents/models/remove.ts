import { eq } from "drizzle-orm";
import { z } from "zod";
import { transaction } from "@/db/client";
import { models } from "@/db/schema/agents";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { requireUnused } from "@/server/pipelines/usage";
import { loadModel } from "./load";

export const removeModel = defineUseCase({
  summary: "Deletes a model and its key. Refused while a published pipeline uses it.",
  needs: "build",
  input: z.object({ id: idSchema }),
  output: z.object({ id: z.string() }),
  run: (actor, { id }) =>
    transaction(async (tx) => {
      const { name } = await loadModel(tx, actor, id);
      await requireUnused(tx, actor, "model", { id, name });
      await tx.delete(models).where(eq(models.id, id));
      await audit(tx, actor, "model.delete", { id, name });
      return { id };
    }),
});
