import { z } from "zod";
import { db } from "@/db/client";
import { timeSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { missingStripeSettings } from "./stripe";
import { findBillingAccount } from "./sync";

export const getBilling = defineUseCase({
  summary: "Read the cabinet's subscription, and which settings the operator has yet to give for payments.",
  needs: "administer",
  input: z.object({}),
  output: z.object({
    missingSettings: z.array(z.string()),
    subscription: z
      .object({
        status: z.string(),
        paid: z.boolean(),
        renewsAt: timeSchema.nullable(),
        endsAt: timeSchema.nullable(),
      })
      .nullable(),
  }),
  async run(actor) {
    const account = await findBillingAccount(db(), actor.cabinetId);
    return {
      missingSettings: missingStripeSettings(),
      subscription: account?.status ? { ...account, status: account.status } : null,
    };
  },
});
