import { LRUCache } from "lru-cache";
import type Stripe from "stripe";
import { settings } from "@/server/foundations/settings";
import { singleton } from "@/server/foundations/singleton";
import { missingStripeSettings, withStripe } from "./stripe";

/** Pages wait for this, so it gets one short try, and a failure is remembered like an answer. */
const cache = singleton(
  "stripe-price",
  () =>
    new LRUCache<string, { text: string | null }>({
      max: 1,
      ttl: 300_000,
      allowStale: true,
      fetchMethod: (id) =>
        withStripe(({ client }) =>
          client.prices.retrieve(id, {}, { timeout: 3000, maxNetworkRetries: 0 }),
        ).then(
          (price) => ({ text: describePrice(price) }),
          () => ({ text: null }),
        ),
    }),
);

/** PRO's price as Stripe has it, such as "$29 a month"; null where it isn't known. */
export async function proPrice(): Promise<string | null> {
  const { priceId } = settings().stripe;
  if (!priceId || missingStripeSettings().length > 0) return null;
  return (await cache.fetch(priceId))?.text ?? null;
}

/** Not every currency is. A price in any other is left for Checkout to show. */
const countedInHundredths = ["usd", "eur", "gbp", "cad", "aud", "chf"];

function describePrice({ unit_amount: amount, currency, recurring }: Stripe.Price): string | null {
  if (amount === null || !recurring || !countedInHundredths.includes(currency)) return null;
  const money = new Intl.NumberFormat("en", {
    style: "currency",
    currency,
    trailingZeroDisplay: "stripIfInteger",
  });
  const { interval, interval_count: count } = recurring;
  return `${money.format(amount / 100)} ${count === 1 ? `a ${interval}` : `every ${count} ${interval}s`}`;
}
