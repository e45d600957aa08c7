import Stripe from "stripe";
import { log } from "@/server/foundations/log";
import { Refusal } from "@/server/foundations/refusal";
import { settings } from "@/server/foundations/settings";

const TIMEOUT_MS = 10_000;

/** The names of the settings that payments still need. */
export function missingStripeSettings(): string[] {
  const { secretKey, webhookSecret, priceId } = settings().stripe;
  const given = {
    STRIPE_SECRET_KEY: secretKey,
    STRIPE_WEBHOOK_SECRET: webhookSecret,
    STRIPE_PRICE_ID: priceId,
  };
  return Object.entries(given).flatMap(([name, value]) => (value ? [] : [name]));
}

export function stripeAccount() {
  const { edition, stripe } = settings();
  const { secretKey, webhookSecret, priceId } = stripe;
  if (edition === "open") throw new Refusal("not_found", "The open edition has no plans to pay for.");
  if (!secretKey || !webhookSecret || !priceId) {
    const missing = missingStripeSettings().join(", ");
    throw new Refusal("unavailable", `Payments aren't set up here. The operator has to set ${missing}.`);
  }

  const url = new URL(stripe.url);
  const protocol = url.protocol === "http:" ? "http" : "https";
  const client = new Stripe(secretKey, {
    protocol,
    host: url.hostname,
    port: url.port || { http: 80, https: 443 }[protocol],
    timeout: TIMEOUT_MS,
    telemetry: false,
  });
  return { client, webhookSecret, priceId };
}

/** Stripe's messages are for the operator, and may quote part of the key: only their kind is logged. */
export async function withStripe<Result>(
  work: (account: ReturnType<typeof stripeAccount>) => Promise<Result>,
): Promise<Result> {
  try {
    return await work(stripeAccount());
  } catch (error) {
    if (!(error instanceof Stripe.errors.StripeError)) throw error;
    const { type, code, param, statusCode, requestId } = error;
    log.error({ type, code, param, statusCode, requestId }, "a call to Stripe failed");
    throw new Refusal(
      "unavailable",
      "Stripe couldn't be reached, or refused the request. Try again; if it repeats, the operator's log has the reason.",
    );
  }
}

export const billingPage = () => `${settings().url}/settings/billing`;
