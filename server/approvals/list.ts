import { and, desc, eq, lt } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { waitpoints } from "@/db/schema/runs";
import { pageSchema, pagingFields, toPage } from "@/server/access/paging";
import { idSchema, timeSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { triggers } from "@/server/runtime/run";
import { selectApprovals } from "./select";

export const listApprovals = defineUseCase({
  summary: "Lists the questions in the Inbox, newest first.",
  needs: "read",
  input: z.object({ run: idSchema.optional(), ...pagingFields }),
  output: pageSchema(
    z.object({
      id: z.string(),
      run: z.string(),
      node: z.string(),
      question: z.string(),
      /** Who asks: a test or a replay, or a run that a receiver started. */
      trigger: z.enum(triggers),
      pipeline: z.object({ id: z.string(), name: z.string() }),
      createdAt: timeSchema,
      /** When it times out. */
      dueAt: timeSchema.nullable(),
    }),
  ),
  async run(actor, { run, limit, cursor }) {
    const open = and(
      eq(waitpoints.status, "open"),
      run ? eq(waitpoints.runId, run) : undefined,
      cursor ? lt(waitpoints.id, cursor) : undefined,
    );
    const rows = await selectApprovals(db(), actor, open)
      .orderBy(desc(waitpoints.id))
      .limit(limit + 1);
    const approvals = rows.map((row) => ({ ...row, question: String(row.question) }));
    return toPage(approvals, limit, ({ id }) => id);
  },
});
