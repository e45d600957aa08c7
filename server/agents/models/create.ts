import { z } from "zod";
import { transaction } from "@/db/client";
import { newId } from "@/db/id";
import { models } from "@/db/schema/agents";
import { lineSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { connectionFields, readAccess, sealKey } from "./connection";
import { describeModel, modelSchema } from "./load";

export const createModel = defineUseCase({
  summary: "Connects a model, which any agent in the cabinet can then use. Its key is never shown again.",
  needs: "build",
  input: z.object({ name: lineSchema(), ...connectionFields }),
  output: modelSchema,
  run(actor, input) {
    const { name, provider, model } = input;
    const { baseUrl, apiKey } = readAccess(input);
    const place = { id: newId(), cabinetId: actor.cabinetId, baseUrl };
    const row = { ...place, name, provider, model, sealed: sealKey(apiKey, place), updatedAt: new Date() };
    return transaction(async (tx) => {
      await tx.insert(models).values(row);
      await audit(tx, actor, "model.create", { id: row.id, name, provider, model });
      return describeModel(row);
    });
  },
});
