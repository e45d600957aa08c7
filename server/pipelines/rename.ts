import { eq } from "drizzle-orm";
import { z } from "zod";
import { transaction } from "@/db/client";
import { pipelines } from "@/db/schema/pipelines";
import { idSchema, lineSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { lockPipeline } from "./load";

export const renamePipeline = defineUseCase({
  summary: "Renames a pipeline.",
  needs: "build",
  input: z.object({ id: idSchema, name: lineSchema() }),
  output: z.object({ id: z.string(), name: z.string() }),
  run: (actor, { id, name }) =>
    transaction(async (tx) => {
      const pipeline = await lockPipeline(tx, actor, id);
      await tx.update(pipelines).set({ name, updatedAt: new Date() }).where(eq(pipelines.id, id));
      await audit(tx, actor, "pipeline.rename", { id, name, before: pipeline.name });
      return { id, name };
    }),
});
