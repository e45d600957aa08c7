import { eq } from "drizzle-orm";
import { z } from "zod";
import { transaction } from "@/db/client";
import { models } from "@/db/schema/agents";
import { idSchema, lineSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { raiseEpoch } from "@/server/cabinets/epoch";
import { connectionFields, readAccess, sealKey } from "./connection";
import { describeModel, loadModel, modelSchema } from "./load";

export const updateModel = defineUseCase({
  summary:
    "Changes a model, for live runs too. With no `apiKey` it keeps its own; a new origin needs a new one.",
  needs: "build",
  input: z
    .object({ name: lineSchema(), ...connectionFields })
    .partial()
    .extend({ id: idSchema }),
  output: modelSchema,
  run: (actor, input) =>
    transaction(async (tx) => {
      const stored = await loadModel(tx, actor, input.id);
      const { name = stored.name, provider = stored.provider, model = stored.model } = input;
      const { baseUrl, apiKey } = readAccess({ ...input, provider }, stored);
      const sealed = sealKey(apiKey, { ...stored, baseUrl });
      const changes = { name, provider, model, baseUrl, sealed, updatedAt: new Date() };
      await tx.update(models).set(changes).where(eq(models.id, stored.id));
      if (input.apiKey) await raiseEpoch(tx, actor.cabinetId);
      await audit(tx, actor, "model.update", {
        id: stored.id,
        name,
        provider,
        model,
        replaced: Boolean(input.apiKey),
      });
      return describeModel({ ...stored, ...changes });
    }),
});
