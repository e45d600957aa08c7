import { and, desc, eq, ilike, lt } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { pipelines, versions } from "@/db/schema/pipelines";
import { pageSchema, pagingFields, toPage } from "@/server/access/paging";
import { timeSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { opensFor } from "./load";

const summarySchema = z.object({
  id: z.string(),
  name: z.string(),
  version: z.number().nullable(),
  unpublished: z.boolean(),
  paused: z.boolean(),
  closed: z.boolean(),
  receiverKinds: z.array(z.string()),
  updatedAt: timeSchema,
});

export type PipelineSummary = z.infer<typeof summarySchema>;

export const listPipelines = defineUseCase({
  summary: "Lists the pipelines, newest first. `search` matches any part of a name.",
  needs: "read",
  support: "pipeline.list",
  input: z.object({ ...pagingFields, search: z.string().trim().max(200).optional() }),
  output: pageSchema(summarySchema),
  async run(actor, { limit, cursor, search }) {
    const { id, name, unpublished, paused, closed, receiverKinds, updatedAt } = pipelines;
    const rows = await db()
      .select({ id, name, version: versions.number, unpublished, paused, closed, receiverKinds, updatedAt })
      .from(pipelines)
      .leftJoin(versions, eq(versions.id, pipelines.publishedId))
      .where(
        and(
          opensFor(actor),
          cursor ? lt(id, cursor) : undefined,
          search ? ilike(name, containing(search)) : undefined,
        ),
      )
      .orderBy(desc(id))
      .limit(limit + 1);
    return toPage(rows, limit, (item) => item.id);
  },
});

function containing(text: string): string {
  return `%${text.replaceAll("\0", "").replace(/[\\%_]/g, "\\$&")}%`;
}
