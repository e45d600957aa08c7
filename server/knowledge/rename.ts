import { eq } from "drizzle-orm";
import { z } from "zod";
import { transaction } from "@/db/client";
import { knowledgeBases } from "@/db/schema/knowledge";
import { idSchema, lineSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { loadBase } from "./load";

export const renameBase = defineUseCase({
  summary: "Renames a knowledge base.",
  needs: "build",
  input: z.object({ id: idSchema, name: lineSchema() }),
  output: z.object({ id: z.string(), name: z.string() }),
  run: (actor, { id, name }) =>
    transaction(async (tx) => {
      const base = await loadBase(tx, actor, id);
      await tx.update(knowledgeBases).set({ name }).where(eq(knowledgeBases.id, id));
      await audit(tx, actor, "knowledge_base.rename", { id, name, from: base.name });
      return { id, name };
    }),
});
