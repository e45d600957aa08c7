import { and, desc, eq, lt, type SQL } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { prompts } from "@/db/schema/agents";
import type { Actor } from "@/server/access/actor";
import { pageSchema, pagingFields, toPage } from "@/server/access/paging";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import type { PromptKind } from "@/server/graph/prompts";
import { loadPipeline } from "@/server/pipelines/load";
import { usedByField, withUsers } from "@/server/pipelines/usage";
import { promptSchema, readableBy } from "./load";

const output = pageSchema(promptSchema.extend(usedByField));

export const listRoles = defineUseCase({
  summary: "Lists the cabinet's roles, and the published pipelines that use each.",
  needs: "read",
  input: z.object(pagingFields),
  output,
  run: (actor, page) => listPrompts(actor, "role", page),
});

export const listMissions = defineUseCase({
  summary: "Lists a pipeline's missions.",
  needs: "read",
  input: z.object({ pipeline: idSchema, ...pagingFields }),
  output,
  async run(actor, input) {
    const { id } = await loadPipeline(db(), actor, input.pipeline);
    return listPrompts(actor, "mission", input, eq(prompts.pipelineId, id));
  },
});

async function listPrompts(
  actor: Actor,
  kind: PromptKind,
  { limit, cursor }: { limit: number; cursor?: string },
  only?: SQL,
) {
  const rows = await db()
    .select()
    .from(prompts)
    .where(and(readableBy(actor), eq(prompts.kind, kind), only, cursor ? lt(prompts.id, cursor) : undefined))
    .orderBy(desc(prompts.id))
    .limit(limit + 1);
  return toPage(await withUsers(actor, kind, rows), limit, (item) => item.id);
}
