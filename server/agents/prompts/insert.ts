import type { Transaction } from "@/db/client";
import { newId } from "@/db/id";
import { prompts } from "@/db/schema/agents";
import type { Actor } from "@/server/access/actor";
import { audit } from "@/server/cabinets/audit";
import type { PromptRow } from "./load";

export async function insertPrompt(
  tx: Transaction,
  actor: Actor,
  { kind, pipelineId, name, text }: Pick<PromptRow, "kind" | "pipelineId" | "name" | "text">,
) {
  const row = {
    id: newId(),
    cabinetId: actor.cabinetId,
    pipelineId,
    kind,
    name,
    text,
    updatedAt: new Date(),
  };
  await tx.insert(prompts).values(row);
  await audit(tx, actor, `${kind}.create`, { id: row.id, name });
  return row;
}
