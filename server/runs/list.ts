import { and, desc, gte, lt } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { idAt } from "@/db/id";
import { runs } from "@/db/schema/runs";
import { pageSchema, pagingFields, toPage } from "@/server/access/paging";
import { defineUseCase } from "@/server/access/use-case";
import { filterSchema, resolveFilters } from "./filters";
import { periodSchema, spanOf } from "./periods";
import { previewsOf } from "./previews";
import { runSummarySchema, selectSummaries } from "./summary";

export const listRuns = defineUseCase({
  summary: "Lists runs, newest first, without their steps.",
  needs: "read",
  support: "run.list",
  input: filterSchema.extend({
    period: periodSchema.optional(),
    from: z.iso.datetime({ offset: true }).optional(),
    to: z.iso.datetime({ offset: true }).optional(),
    ...pagingFields,
  }),
  output: pageSchema(runSummarySchema.extend({ preview: z.string() })),
  async run(actor, { period, from, to, limit, cursor, ...filters }) {
    const matching = await resolveFilters(actor, filters);
    // Ids sort by time, so a bound on time narrows the index scan.
    const where = and(
      matching(runs),
      period && gte(runs.id, idAt(spanOf(period).from)),
      from ? gte(runs.id, idAt(Date.parse(from))) : undefined,
      to ? lt(runs.id, idAt(Date.parse(to))) : undefined,
      cursor ? lt(runs.id, cursor) : undefined,
    );
    const rows = await selectSummaries(db(), actor, where)
      .orderBy(desc(runs.id))
      .limit(limit + 1);
    const previews = await previewsOf(rows);
    const items = rows.map((row) => ({ ...row, preview: previews.get(row.id) ?? "" }));
    return toPage(items, limit, ({ id }) => id);
  },
});
