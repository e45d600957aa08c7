import { eq } from "drizzle-orm";
import type Stripe from "stripe";
import { z } from "zod";
import { db } from "@/db/client";
import { billingAccounts } from "@/db/schema/billing";
import { users } from "@/db/schema/cabinets";
import type { Actor } from "@/server/access/actor";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { loadCabinet, type Cabinet } from "@/server/cabinets/load";
import { HOUR_MS } from "@/server/expressions/durations";
import { Refusal } from "@/server/foundations/refusal";
import { standingOf } from "./customer";
import { billingPage, withStripe } from "./stripe";
import { findBillingAccount, syncCustomer } from "./sync";

/** Stripe wants a trial's end to be 48 hours away or more. */
const SHORTEST_TRIAL_MS = 49 * HOUR_MS;

export const startCheckout = defineUseCase({
  summary: "Start paying for PRO. Open the answer's `url` in a browser.",
  needs: "administer",
  input: z.object({}),
  output: z.object({ url: z.string() }),
  run: (actor) =>
    withStripe(async ({ client, priceId }) => {
      const customer = await customerOf(client, actor);
      // A payment page left open, or paid a moment ago, must not lead to a second subscription.
      await expireCheckouts(client, customer);
      await syncCustomer(customer);
      const cabinet = await loadCabinet(db(), actor.cabinetId);
      if (cabinet.plan === "pro")
        throw new Refusal("conflict", "This cabinet is on PRO already. Reload the page.");

      const { url } = await client.checkout.sessions.create({
        mode: "subscription",
        customer,
        client_reference_id: cabinet.id,
        line_items: [{ price: priceId, quantity: 1 }],
        subscription_data: { metadata: { cabinet: cabinet.id }, trial_end: trialEndOf(cabinet) },
        success_url: `${billingPage()}?checkout=done`,
        cancel_url: billingPage(),
      });
      if (!url) throw new Error("Stripe gave a Checkout session with no URL.");
      await audit(db(), actor, "checkout.start");
      return { url };
    }),
});

export async function expireCheckouts(client: Stripe, customer: string): Promise<void> {
  for await (const session of client.checkout.sessions.list({ customer, status: "open" })) {
    await client.checkout.sessions.expire(session.id);
  }
}

/** Paying early doesn't cost the rest of a trial. */
function trialEndOf({ trialEndsAt }: Cabinet): number | undefined {
  const end = trialEndsAt?.getTime() ?? 0;
  return end - Date.now() > SHORTEST_TRIAL_MS ? Math.floor(end / 1000) : undefined;
}

async function customerOf(client: Stripe, actor: Actor): Promise<string> {
  const { id, name, plan } = await loadCabinet(db(), actor.cabinetId);
  const known = await findBillingAccount(db(), id);
  if (known) {
    // A wrong key must not part a paying cabinet from its customer.
    if (plan === "pro" || (await standingOf(client, known.customerId)) === "present") return known.customerId;
    await db().delete(billingAccounts).where(eq(billingAccounts.customerId, known.customerId));
  }

  const [payer] = await db().select().from(users).where(eq(users.id, actor.userId));
  const customer = await client.customers.create({ name, email: payer?.email, metadata: { cabinet: id } });
  // Of two admins who get here at once, the first one's customer is kept.
  await db().insert(billingAccounts).values({ cabinetId: id, customerId: customer.id }).onConflictDoNothing();
  return (await findBillingAccount(db(), id))?.customerId ?? customer.id;
}
