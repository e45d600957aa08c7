import { asc, eq, sql } from "drizzle-orm";
import { z } from "zod";
import type { Transaction } from "@/db/client";
import { newId } from "@/db/id";
import { knowledgeFiles } from "@/db/schema/knowledge";
import type { Actor } from "@/server/access/actor";
import { idSchema, lineSchema } from "@/server/access/schemas";
import { contracts } from "@/server/contracts";
import type { PipelineDocument } from "@/server/graph/document";
import { mapFields, type PlacedField } from "@/server/graph/walk-fields";
import type { Pipeline } from "@/server/pipelines/load";
import { typedTextFields } from "./file";
import { insertBase, MOST_BASES } from "./insert";

const carriedBase = z.object({
  id: idSchema,
  name: lineSchema(),
  files: z.array(z.object(typedTextFields)).max(20).optional(),
});

export const carriedBasesSchema = z.array(carriedBase).max(MOST_BASES).optional();

/** `copied` can't come from a request: it says that `id` is a stored base that the actor has opened. */
export type CarriedBase = z.infer<typeof carriedBase> & { copied?: true };

/** Gives a new pipeline its knowledge bases, and points its document at them. */
export async function adoptBases(
  tx: Transaction,
  actor: Actor,
  pipeline: Pipeline,
  bases: CarriedBase[],
  document: PipelineDocument,
): Promise<PipelineDocument> {
  if (bases.length === 0) return document;
  const ids = new Map<unknown, string>();
  for (const base of bases) {
    const { id } = await insertBase(tx, actor, pipeline, base);
    if (base.copied) await copyFiles(tx, base.id, id);
    ids.set(base.id, id);
  }
  const replace = ({ field, value }: PlacedField) =>
    field.kind === "reference" && field.to === "knowledge" ? (ids.get(value) ?? value) : value;
  return { ...document, nodes: document.nodes.map((node) => mapFields(contracts(), node, replace)) };
}

async function copyFiles(tx: Transaction, fromBaseId: string, baseId: string): Promise<void> {
  const files = await tx
    .select()
    .from(knowledgeFiles)
    .where(eq(knowledgeFiles.baseId, fromBaseId))
    .orderBy(asc(knowledgeFiles.id))
    .for("key share");
  for (const file of files) {
    const id = newId();
    await tx.insert(knowledgeFiles).values({ ...file, id, baseId });
    await tx.execute(sql`
      insert into knowledge_passages (cabinet_id, file_id, position, heading, page, text)
      select cabinet_id, ${id}, position, heading, page, text from knowledge_passages where file_id = ${file.id}`);
    await tx.execute(sql`
      insert into knowledge_words (cabinet_id, base_id, file_id, word, postings)
      select cabinet_id, ${baseId}, ${id}, word, postings from knowledge_words where file_id = ${file.id}`);
  }
}
