import { eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { newId } from "@/db/id";
import { knowledgeBases } from "@/db/schema/knowledge";
import type { Actor } from "@/server/access/actor";
import { audit } from "@/server/cabinets/audit";
import { Refusal } from "@/server/foundations/refusal";
import type { Pipeline } from "@/server/pipelines/load";
import { fileOfText } from "./file";
import type { Base } from "./load";
import { storeFile } from "./store-file";

export const MOST_BASES = 20;

/** Makes a base on a locked pipeline's canvas, with these texts in it. */
export async function insertBase(
  tx: Transaction,
  actor: Actor,
  pipeline: Pipeline,
  { name, files = [] }: { name: string; files?: { name: string; text: string }[] },
): Promise<Base> {
  if ((await tx.$count(knowledgeBases, eq(knowledgeBases.pipelineId, pipeline.id))) >= MOST_BASES) {
    throw new Refusal("invalid", `A pipeline has at most ${MOST_BASES} knowledge bases. Delete one first.`);
  }
  const base = {
    id: newId(),
    cabinetId: pipeline.cabinetId,
    pipelineId: pipeline.id,
    name,
    createdAt: new Date(),
  };
  await tx.insert(knowledgeBases).values(base);
  await audit(tx, actor, "knowledge_base.create", { id: base.id, name });
  for (const file of files) await storeFile(tx, actor, base, fileOfText(file));
  return base;
}
