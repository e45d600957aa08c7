import { eq } from "drizzle-orm";
import { z } from "zod";
import { transaction } from "@/db/client";
import { knowledgeFiles } from "@/db/schema/knowledge";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { loadFile } from "./load";

export const removeFile = defineUseCase({
  summary: "Deletes a file from its knowledge base. The next search no longer finds it.",
  needs: "build",
  input: z.object({ id: idSchema }),
  output: z.object({ id: z.string() }),
  run: (actor, { id }) =>
    transaction(async (tx) => {
      const { name } = await loadFile(tx, actor, id);
      await tx.delete(knowledgeFiles).where(eq(knowledgeFiles.id, id));
      await audit(tx, actor, "knowledge_file.delete", { id, name });
      return { id };
    }),
});
