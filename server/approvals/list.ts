import { and, desc, eq, inArray, lt } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { runs, waitpoints } from "@/db/schema/runs";
import { pageSchema, pagingFields, toPage } from "@/server/access/paging";
import { idSchema, timeSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { toText } from "@/server/expressions/placement";
import { shorten } from "@/server/expressions/wording";
import { CUSTOMER_KINDS } from "@/server/graph/chat";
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
      /** The message that started the run, if a customer wrote one. */
      customer: z.object({ name: z.string(), text: z.string() }).optional(),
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
    const customers = await customersOf(
      actor.cabinetId,
      rows.map((row) => row.run),
    );
    const approvals = rows.map((row) => ({
      ...row,
      question: String(row.question),
      customer: customers.get(row.run),
    }));
    return toPage(approvals, limit, ({ id }) => id);
  },
});

async function customersOf(cabinetId: string, runIds: string[]) {
  const rows = await db()
    .select({ id: runs.id, input: runs.input })
    .from(runs)
    .where(
      and(
        eq(runs.cabinetId, cabinetId),
        inArray(runs.id, runIds),
        inArray(runs.receiverKind, CUSTOMER_KINDS),
      ),
    );
  return new Map(
    rows.map(({ id, input }) => [
      id,
      { name: toText(input.sender_name ?? null), text: shorten(toText(input.text ?? null), 500) },
    ]),
  );
}
