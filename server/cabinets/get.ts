import { z } from "zod";
import { db } from "@/db/client";
import { memberRoles } from "@/server/access/actor";
import { timeSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { planOf } from "@/server/billing/plans";
import { loadCabinet } from "./load";

const limitSchema = z.number().nullable();

export const getCabinet = defineUseCase({
  summary: "Read the cabinet, its plan with its limits, and the caller's member role.",
  needs: "read",
  support: true,
  input: z.object({}),
  output: z.object({
    id: z.string(),
    name: z.string(),
    role: z.enum(memberRoles),
    plan: z.object({
      name: z.enum(["free", "trial", "pro", "open"]),
      title: z.string(),
      pro: z.boolean(),
      pipelines: limitSchema,
      members: limitSchema,
      runsPerMonth: limitSchema,
      historyDays: limitSchema,
    }),
    trialEndsAt: timeSchema.nullable(),
  }),
  async run(actor) {
    const cabinet = await loadCabinet(db(), actor.cabinetId);
    const plan = planOf(cabinet);
    return {
      ...cabinet,
      role: actor.role,
      plan,
      trialEndsAt: plan.name === "trial" ? cabinet.trialEndsAt : null,
    };
  },
});
