import type Stripe from "stripe";
import { Refusal } from "@/server/foundations/refusal";
import { stripeAccount } from "./stripe";
import { syncCustomer } from "./sync";

const planEvents: Stripe.Event.Type[] = [
  "checkout.session.completed",
  "customer.subscription.created",
  "customer.subscription.updated",
  "customer.subscription.deleted",
  "customer.subscription.paused",
  "customer.subscription.resumed",
  "invoice.paid",
  "invoice.payment_failed",
];

/** Events repeat and come in any order, so one is only a reason to ask Stripe about its customer. */
export async function receiveStripeEvent(body: string, signature: string): Promise<void> {
  const event = verify(body, signature);
  if (!planEvents.includes(event.type)) return;

  const { object } = event.data;
  if ("customer" in object && typeof object.customer === "string") await syncCustomer(object.customer);
}

function verify(body: string, signature: string): Stripe.Event {
  const { client, webhookSecret } = stripeAccount();
  try {
    return client.webhooks.constructEvent(body, signature, webhookSecret);
  } catch {
    throw new Refusal(
      "malformed",
      "The Stripe-Signature header doesn't fit this body, or is over five minutes old. Check STRIPE_WEBHOOK_SECRET.",
      { code: "bad_signature" },
    );
  }
}
