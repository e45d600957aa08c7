import { eq } from "drizzle-orm";
import { z } from "zod";
import { transaction } from "@/db/client";
import { prompts } from "@/db/schema/agents";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import type { PromptKind } from "@/server/graph/prompts";
import { requireUnused } from "@/server/pipelines/usage";
import { lockPrompt } from "./load";

export const removeRole = removing("role");
export const removeMission = removing("mission");

function removing(kind: PromptKind) {
  return defineUseCase({
    summary: `Deletes a ${kind}. Refused while a published pipeline uses it.`,
    needs: "build",
    input: z.object({ id: idSchema }),
    output: z.object({ id: z.string() }),
    run: (actor, { id }) =>
      transaction(async (tx) => {
        const { name } = await lockPrompt(tx, actor, kind, id);
        await requireUnused(tx, actor, kind, { id, name });
        await tx.delete(prompts).where(eq(prompts.id, id));
        await audit(tx, actor, `${kind}.delete`, { id, name });
        return { id };
      }),
  });
}
