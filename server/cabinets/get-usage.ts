import { and, eq, sql } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { members } from "@/db/schema/cabinets";
import { pipelines } from "@/db/schema/pipelines";
import { usage } from "@/db/schema/runs";
import { defineUseCase } from "@/server/access/use-case";
import { planOf } from "@/server/billing/plans";
import { loadCabinet } from "./load";

const meterSchema = z.object({ used: z.number(), limit: z.number().nullable() });

export const getUsage = defineUseCase({
  summary: "Read the cabinet's pipelines, members and real runs this month (UTC), against its plan's limits.",
  needs: "read",
  input: z.object({}),
  output: z.object({ pipelines: meterSchema, members: meterSchema, runs: meterSchema }),
  async run({ cabinetId }) {
    const plan = planOf(await loadCabinet(db(), cabinetId));
    const [month] = await db()
      .select()
      .from(usage)
      .where(
        and(
          eq(usage.cabinetId, cabinetId),
          eq(usage.month, sql`date_trunc('month', now() at time zone 'utc')::date`),
        ),
      );
    return {
      pipelines: {
        used: await db().$count(pipelines, eq(pipelines.cabinetId, cabinetId)),
        limit: plan.pipelines,
      },
      members: { used: await db().$count(members, eq(members.cabinetId, cabinetId)), limit: plan.members },
      runs: { used: month?.runs ?? 0, limit: plan.runsPerMonth },
    };
  },
});
