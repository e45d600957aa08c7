import { and, asc, eq, inArray } from "drizzle-orm";
import { z } from "zod";
import { transaction, type Transaction } from "@/db/client";
import { prompts } from "@/db/schema/agents";
import { pipelines } from "@/db/schema/pipelines";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { lockCabinet } from "@/server/cabinets/load";
import type { PromptKind } from "@/server/graph/prompts";
import { usersOf } from "@/server/pipelines/live-references";
import { differsFromDraft, publishedVersion } from "@/server/pipelines/version";
import { lockPrompt, promptFields, promptSchema, type PromptRow } from "./load";

export const updateRole = updating("role");
export const updateMission = updating("mission");

function updating(kind: PromptKind) {
  return defineUseCase({
    summary: `Changes a ${kind}. A published version keeps the text that it was published with.`,
    needs: "build",
    input: z.object(promptFields).partial().extend({ id: idSchema }),
    output: promptSchema,
    run: (actor, input) =>
      transaction(async (tx) => {
        const stored = await lockPrompt(tx, actor, kind, input.id);
        const { name = stored.name, text = stored.text } = input;
        const changes = { name, text, updatedAt: new Date() };
        await tx.update(prompts).set(changes).where(eq(prompts.id, stored.id));
        if (text !== stored.text) await markUsers(tx, stored);
        await audit(tx, actor, `${kind}.update`, { id: stored.id, name });
        return { ...stored, ...changes };
      }),
  });
}

/** The pipelines that were published with another text now have unpublished changes. */
async function markUsers(tx: Transaction, prompt: PromptRow): Promise<void> {
  // Pipelines are locked before their cabinet. Its lock waits out a publish, which may add one more user.
  await lockUsers(tx, prompt);
  await lockCabinet(tx, prompt.cabinetId);
  for (const pipeline of await lockUsers(tx, prompt)) {
    const unpublished = await differsFromDraft(tx, pipeline, await publishedVersion(tx, pipeline));
    await tx.update(pipelines).set({ unpublished }).where(eq(pipelines.id, pipeline.id));
  }
}

async function lockUsers(tx: Transaction, { cabinetId, kind, id }: PromptRow) {
  const ids = (await usersOf(tx, cabinetId, kind, [id])).map((user) => user.id);
  return tx
    .select()
    .from(pipelines)
    .where(and(eq(pipelines.cabinetId, cabinetId), inArray(pipelines.id, ids)))
    .orderBy(asc(pipelines.id))
    .for("no key update");
}
