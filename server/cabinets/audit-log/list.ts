import { and, desc, eq, gte, lt, or, sql, type SQL } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { auditEntries } from "@/db/schema/cabinets";
import { pageSchema, pagingFields, toPage } from "@/server/access/paging";
import { idSchema, lineSchema, timeSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { auditChannels } from "../audit";

const momentSchema = z.iso.datetime({ offset: true }).regex(/^[12]/, "Give a year from 1000 to 2999.");

const filterSchema = z.object({
  action: lineSchema()
    .optional()
    .describe("An action such as `pipeline.publish`, or its subject alone: `pipeline`."),
  user: idSchema.optional(),
  via: z.enum(auditChannels).optional(),
  search: lineSchema().optional().describe("Part of the name of what was acted on, or its id."),
  from: momentSchema.optional(),
  to: momentSchema.optional(),
});

function conditionsOf({ action, user, via, search, from, to }: z.output<typeof filterSchema>) {
  const entry = auditEntries;
  const conditions: (SQL | undefined)[] = [];
  if (action)
    conditions.push(or(eq(entry.action, action), sql`starts_with(${entry.action}, ${`${action}.`})`));
  if (user) conditions.push(eq(entry.userId, user));
  if (via) conditions.push(eq(entry.via, via));
  if (search)
    conditions.push(
      or(eq(entry.subjectId, search), sql`strpos(lower(${entry.subjectName}), lower(${search})) > 0`),
    );
  if (from) conditions.push(gte(entry.createdAt, new Date(from)));
  if (to) conditions.push(lt(entry.createdAt, new Date(to)));
  return conditions;
}

export const listAuditEntries = defineUseCase({
  summary: "Read the audit log: who changed what, and what support staff looked at.",
  needs: "administer",
  input: filterSchema.extend(pagingFields),
  output: pageSchema(
    z.object({
      id: z.string(),
      createdAt: timeSchema,
      userId: z.string().nullable(),
      actor: z.string(),
      via: z.enum(auditChannels),
      action: z.string(),
      subjectId: z.string().nullable(),
      subjectName: z.string().nullable(),
      detail: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]).nullish()),
    }),
  ),
  async run(actor, { limit, cursor, ...filter }) {
    const rows = await db()
      .select()
      .from(auditEntries)
      .where(
        and(
          eq(auditEntries.cabinetId, actor.cabinetId),
          cursor ? lt(auditEntries.id, cursor) : undefined,
          ...conditionsOf(filter),
        ),
      )
      .orderBy(desc(auditEntries.id))
      .limit(limit + 1);
    return toPage(rows, limit, (row) => row.id);
  },
});
