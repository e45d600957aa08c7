import { z } from "zod";
import { db } from "@/db/client";
import { defineUseCase } from "@/server/access/use-case";
import { findBillingAccount, syncCustomer } from "./sync";

export const refreshBilling = defineUseCase({
  summary: "Ask Stripe about the subscription now, without waiting for its webhook.",
  needs: "administer",
  input: z.object({}),
  output: z.object({}),
  async run(actor) {
    const account = await findBillingAccount(db(), actor.cabinetId);
    if (account) await syncCustomer(account.customerId);
    return {};
  },
});
