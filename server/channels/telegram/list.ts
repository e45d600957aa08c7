import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { bots } from "@/db/schema/channels";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { loadPipeline } from "@/server/pipelines/load";
import { botStateSchema } from "./state";

export const listBots = defineUseCase({
  summary: "Tells how each Telegram bot of the published version is connected, or why it isn't.",
  needs: "read",
  input: z.object({ id: idSchema }),
  output: z.object({ items: z.array(botStateSchema.extend({ receiver: z.string() })) }),
  async run(actor, { id }) {
    const pipeline = await loadPipeline(db(), actor, id);
    const rows = await db()
      .select({ receiver: bots.receiverId, state: bots.state })
      .from(bots)
      .where(and(eq(bots.cabinetId, pipeline.cabinetId), eq(bots.pipelineId, pipeline.id)));
    return { items: rows.map(({ receiver, state }) => ({ receiver, ...state })) };
  },
});
