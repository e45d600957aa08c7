import { eq } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { auditEntries } from "@/db/schema/cabinets";
import { defineUseCase } from "@/server/access/use-case";

export const listAuditFilters = defineUseCase({
  summary: "List the actions and the people that occur in the audit log, to filter it by.",
  needs: "administer",
  input: z.object({}),
  output: z.object({
    actions: z.array(z.string()),
    users: z.array(z.object({ id: z.string(), name: z.string() })),
  }),
  async run(actor) {
    const rows = await db()
      .selectDistinct({ action: auditEntries.action, id: auditEntries.userId, name: auditEntries.actor })
      .from(auditEntries)
      .where(eq(auditEntries.cabinetId, actor.cabinetId));
    const users = new Map(rows.flatMap(({ id, name }) => (id ? [[id, { id, name }] as const] : [])));
    return { actions: [...new Set(rows.map((row) => row.action))].sort(), users: [...users.values()] };
  },
});
