import { z } from "zod";
import { db } from "@/db/client";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { Refusal } from "@/server/foundations/refusal";
import { billingPage, withStripe } from "./stripe";
import { findBillingAccount } from "./sync";

export const openBillingPortal = defineUseCase({
  summary: "Get a short-lived link to Stripe's customer portal, for cards, invoices and cancelling.",
  needs: "administer",
  input: z.object({}),
  output: z.object({ url: z.string() }),
  run: (actor) =>
    withStripe(async ({ client }) => {
      const account = await findBillingAccount(db(), actor.cabinetId);
      if (!account) throw new Refusal("conflict", "This cabinet has never paid. Upgrade to PRO first.");
      const { url } = await client.billingPortal.sessions.create({
        customer: account.customerId,
        return_url: billingPage(),
      });
      await audit(db(), actor, "billing.open");
      return { url };
    }),
});
