import { and, asc, eq } from "drizzle-orm";
import type { Executor } from "@/db/client";
import { knowledgeBases, knowledgeFiles } from "@/db/schema/knowledge";
import { pipelines } from "@/db/schema/pipelines";
import type { Actor } from "@/server/access/actor";
import { notFound } from "@/server/foundations/refusal";
import { opensFor } from "@/server/pipelines/load";

export type Base = typeof knowledgeBases.$inferSelect;

/** A base opens for those who may open its pipeline. */
export async function loadBase(executor: Executor, actor: Actor, id: string): Promise<Base> {
  const [row] = await executor
    .select({ base: knowledgeBases })
    .from(knowledgeBases)
    .innerJoin(pipelines, eq(pipelines.id, knowledgeBases.pipelineId))
    .where(and(opensFor(actor), eq(knowledgeBases.id, id)));
  if (!row) throw notFound("knowledge base");
  return row.base;
}

export async function loadFile(executor: Executor, actor: Actor, id: string) {
  const [row] = await executor
    .select({ file: knowledgeFiles })
    .from(knowledgeFiles)
    .innerJoin(knowledgeBases, eq(knowledgeBases.id, knowledgeFiles.baseId))
    .innerJoin(pipelines, eq(pipelines.id, knowledgeBases.pipelineId))
    .where(and(opensFor(actor), eq(knowledgeFiles.id, id)));
  if (!row) throw notFound("file");
  return row.file;
}

export function basesOf(executor: Executor, pipeline: { id: string }) {
  return executor
    .select({ id: knowledgeBases.id, name: knowledgeBases.name })
    .from(knowledgeBases)
    .where(eq(knowledgeBases.pipelineId, pipeline.id))
    .orderBy(asc(knowledgeBases.id));
}
