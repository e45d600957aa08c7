import { eq } from "drizzle-orm";
import fc from "fast-check";
import { afterEach, beforeAll, describe, expect, test } from "vitest";
import { db } from "@/db/client";
import { billingAccounts } from "@/db/schema/billing";
import { cabinets } from "@/db/schema/cabinets";
import { handleStripeWebhook } from "@/server/api/stripe";
import { startCheckout } from "@/server/billing/checkout";
import { proPrice } from "@/server/billing/price";
import { setPlan } from "@/server/billing/set-plan";
import { foundCabinet } from "@/server/cabinets/found";
import { getCabinet } from "@/server/cabinets/get";
import { loadCabinet } from "@/server/cabinets/load";
import { useBackend } from "@/tests/support/backend";
import { newPerson } from "@/tests/support/people";
import { signStripeEvent, StripeStandIn, type StripeEvent } from "@/tests/support/stand-ins/stripe";

const backend = useBackend();
const stripe = new StripeStandIn();
let stripeSettings: Record<string, string>;

beforeAll(async () => {
  const { settings, close } = await stripe.start();
  backend.configure((stripeSettings = settings));
  return close;
});

afterEach(() => {
  backend.configure({ ...stripeSettings, PORTICO_EDITION: "" });
  stripe.intercept = (reply) => reply;
  stripe.events.length = 0;
});

async function post(body: string, signature: string): Promise<number> {
  const headers = { "stripe-signature": signature };
  const response = await handleStripeWebhook(new Request(backend.url, { method: "POST", headers, body }));
  return response.status;
}

function deliver(event: StripeEvent | undefined): Promise<number> {
  const body = JSON.stringify(event, null, 2);
  return post(body, signStripeEvent(body));
}

async function deliverAll(events = stripe.events.splice(0)): Promise<void> {
  for (const event of events) expect(await deliver(event)).toBe(200);
}

/** A cabinet that has been through Checkout, though none of Stripe's events has arrived. */
async function subscribed({
  plan = "free",
  status = "active",
}: { plan?: "free" | "trial"; status?: string } = {}) {
  const actor = await foundCabinet(db(), await newPerson(), { plan });
  const subscription = stripe.pay((await startCheckout(actor, {})).url, status);
  return { actor, subscription, planName: async () => (await getCabinet(actor, {})).plan.name };
}

function permutations<Item>(items: Item[]): Item[][] {
  if (items.length <= 1) return [items];
  return items.flatMap((item, index) =>
    permutations(items.toSpliced(index, 1)).map((rest) => [item, ...rest]),
  );
}

describe("the plan follows Stripe", () => {
  test.each([
    { statuses: ["past_due"], plan: "pro" },
    { statuses: ["unpaid", "canceled"], plan: "free" },
  ])(
    "in every order of the events of $statuses, with the first repeated last",
    async ({ statuses, plan }) => {
      const { actor, subscription, planName } = await subscribed();
      for (const status of statuses) stripe.change(subscription, { status });

      const orders = permutations(stripe.events.splice(0));
      expect(orders).toHaveLength(24);
      for (const order of orders) {
        // Each order begins from the wrong plan.
        await setPlan({ cabinet: actor.cabinetId, plan: plan === "pro" ? "free" : "pro" });
        await db()
          .update(billingAccounts)
          .set({ paid: plan !== "pro" })
          .where(eq(billingAccounts.cabinetId, actor.cabinetId));
        await deliverAll([...order, ...order.slice(0, 1)]);
        expect(await planName()).toBe(plan);
      }
    },
  );

  test("for any history, with events early, late, repeated and at once", async () => {
    const plans = {
      active: "pro",
      trialing: "pro",
      past_due: "pro",
      incomplete: "free",
      unpaid: "free",
      paused: "free",
      canceled: "free",
      not_invented_yet: "free",
    };
    const step = fc.record({
      outcome: fc.constantFrom(...Object.entries(plans)),
      deliveredMeanwhile: fc.array(fc.nat(), { maxLength: 3 }),
    });
    const property = fc.asyncProperty(
      fc.array(step, { minLength: 1, maxLength: 4 }),
      fc.gen(),
      async (history, draw) => {
        const { subscription, planName } = await subscribed({ status: "incomplete" });
        const deliveries: Promise<number>[] = [];
        for (const { outcome, deliveredMeanwhile } of history) {
          stripe.change(subscription, { status: outcome[0] });
          const early = deliveredMeanwhile.map((index) =>
            deliver(stripe.events[index % stripe.events.length]),
          );
          deliveries.push(...early);
          await early[0];
        }
        const events = stripe.events.splice(0);
        deliveries.push(...draw(fc.shuffledSubarray, events, { minLength: events.length }).map(deliver));

        expect(new Set(await Promise.all(deliveries))).toEqual(new Set([200]));
        expect(await planName()).toBe(history.at(-1)?.outcome[1]);
      },
    );
    await fc.assert(property, { seed: 7, numRuns: 25 });
  });

  test("when Stripe's older answer is slow, it isn't written over the newer one", async () => {
    const { subscription, planName } = await subscribed();
    let release: (() => void) | undefined;
    stripe.intercept = (reply) =>
      release ? reply : new Promise((resolve) => (release = () => resolve(reply)));
    const slow = deliver(stripe.events[0]);
    await expect.poll(() => release).toBeDefined();

    stripe.change(subscription, { status: "canceled" });
    const quick = deliver(stripe.events.at(-1));
    const waiting =
      "select from pg_stat_activity where wait_event_type = 'Lock' and datname = current_database()";
    await expect.poll(async () => (await db().execute(waiting)).rowCount).toBe(1);
    release?.();

    expect(await Promise.all([slow, quick])).toEqual([200, 200]);
    expect(await planName()).toBe("free");
  });
});

test("a forged, altered, old or unsigned event is refused, and changes nothing", async () => {
  const { planName } = await subscribed();
  const body = JSON.stringify(stripe.events[0]);
  const signatures = [
    signStripeEvent(body, { secret: "whsec_guessed" }),
    signStripeEvent(`${body} `),
    signStripeEvent(body, { timestamp: Math.floor(Date.now() / 1000) - 600 }),
    "",
  ];
  for (const signature of signatures) expect(await post(body, signature)).toBe(400);
  expect(await planName()).toBe("free");
});

test("events of other kinds and of other customers are acknowledged and ignored", async () => {
  const { subscription, planName } = await subscribed();
  await deliverAll([
    { id: "evt_1", type: "charge.succeeded", data: { object: subscription } },
    { id: "evt_2", type: "invoice.paid", data: { object: { customer: "cus_of_another_product" } } },
  ]);
  expect(await planName()).toBe("free");
});

test("a repeated event leaves no second audit entry, and doesn't undo the operator's choice", async () => {
  const { api, id } = await backend.createCabinet({ plan: "free" });
  const subscription = stripe.pay((await api.post("/billing/checkout")).url);
  await deliverAll([...stripe.events, ...stripe.events]);
  const { items } = await api.get("/audit-log?action=plan");
  expect(items).toMatchObject([{ actor: "Stripe", detail: { from: "free", to: "pro" } }]);

  stripe.change(subscription, { status: "canceled" });
  await deliverAll(stripe.events);
  await setPlan({ cabinet: id, plan: "pro" });
  await deliverAll();
  expect((await api.get("/cabinet")).plan.name).toBe("pro");
});

test("while Stripe refuses, an event fails so that it comes again", async () => {
  const { planName } = await subscribed();
  backend.configure({ STRIPE_SECRET_KEY: "sk_test_revoked" });
  expect(await deliver(stripe.events[0])).toBe(503);

  backend.configure(stripeSettings);
  await deliverAll();
  expect(await planName()).toBe("pro");
});

test("paying during a trial keeps its days, and a payment that fails keeps the trial", async () => {
  const { actor, subscription, planName } = await subscribed({ plan: "trial" });
  const { trialEndsAt } = await loadCabinet(db(), actor.cabinetId);
  expect(Object.fromEntries(stripe.checkouts.at(-1)?.form ?? [])).toMatchObject({
    client_reference_id: actor.cabinetId,
    "subscription_data[metadata][cabinet]": actor.cabinetId,
    "subscription_data[trial_end]": String(Math.floor(Number(trialEndsAt) / 1000)),
  });

  stripe.change(subscription, { status: "incomplete_expired" });
  await deliverAll();
  expect(await planName()).toBe("trial");
});

test("Checkout opens on a trial's last day, which is too short a trial for Stripe", async () => {
  const { api, id } = await backend.createCabinet({ plan: "free" });
  await db()
    .update(cabinets)
    .set({ trialEndsAt: new Date(Date.now() + 3_600_000) })
    .where(eq(cabinets.id, id));
  expect(stripe.pay((await api.post("/billing/checkout")).url).status).toBe("active");
});

test("a cabinet can't subscribe twice, even before the first event arrives", async () => {
  const { api } = await backend.createCabinet({ plan: "free" });
  const first = await api.post("/billing/checkout");
  const second = await api.post("/billing/checkout");
  expect(() => stripe.pay(first.url)).toThrow("isn't open");

  stripe.pay(second.url);
  expect((await api.request("POST", "/billing/checkout")).status).toBe(409);
});

test("a subscription cancelled at its period's end stays PRO, and shows that date", async () => {
  const { api } = await backend.createCabinet({ plan: "free" });
  const subscription = stripe.pay((await api.post("/billing/checkout")).url);
  const periodEnd = new Date(Number(subscription.items.data[0]?.current_period_end) * 1000).toISOString();
  await api.post("/billing/refresh");
  expect((await api.get("/billing")).subscription).toMatchObject({ renewsAt: periodEnd, endsAt: null });

  stripe.change(subscription, { cancel_at_period_end: true });
  await deliverAll();
  expect((await api.get("/billing")).subscription).toMatchObject({
    paid: true,
    renewsAt: null,
    endsAt: periodEnd,
  });
});

test("deleting a cabinet cancels its subscription, and is refused while it can't", async () => {
  const { api } = await backend.createCabinet({ plan: "free" });
  const subscription = stripe.pay((await api.post("/billing/checkout")).url);
  const { name } = await api.get("/cabinet");

  backend.configure({ STRIPE_SECRET_KEY: "sk_test_revoked" });
  expect((await api.request("DELETE", "/cabinet", { name })).status).toBe(503);
  backend.configure(stripeSettings);
  expect((await api.request("DELETE", "/cabinet", { name })).status).toBe(200);
  expect(subscription.status).toBe("canceled");
  await deliverAll();
});

test("a cabinet whose customer was deleted in Stripe is on Free, and can pay again", async () => {
  const { actor, subscription, planName } = await subscribed();
  await deliverAll();
  stripe.deleteCustomerOf(subscription);
  await deliverAll();
  expect(await planName()).toBe("free");

  stripe.pay((await startCheckout(actor, {})).url);
  await deliverAll();
  expect(await planName()).toBe("pro");
});

test("under another key, a cabinet that didn't pay can pay or be deleted, and one that pays keeps PRO", async () => {
  const paying = await subscribed();
  await deliverAll();
  const buyer = await backend.createCabinet({ plan: "free" });
  const leaver = await backend.createCabinet({ plan: "free" });
  for (const { api } of [buyer, leaver]) await api.post("/billing/checkout");
  stripe.customers.clear();

  stripe.pay((await buyer.api.post("/billing/checkout")).url);
  await deliverAll();
  expect((await buyer.api.get("/cabinet")).plan.name).toBe("pro");
  const { name } = await leaver.api.get("/cabinet");
  expect((await leaver.api.request("DELETE", "/cabinet", { name })).status).toBe(200);
  await expect(startCheckout(paying.actor, {})).rejects.toThrow("Stripe");
  expect(await paying.planName()).toBe("pro");
});

test("the price is Stripe's", async () => {
  expect(await proPrice()).toBe("$29 a month");
});

test("without Stripe's settings, the answer names those that are missing", async () => {
  const { api } = await backend.createCabinet({ plan: "free" });
  backend.configure({ STRIPE_PRICE_ID: "" });
  expect((await api.get("/billing")).missingSettings).toEqual(["STRIPE_PRICE_ID"]);
  const { status, body } = await api.request("POST", "/billing/checkout");
  expect([status, body.error.message]).toEqual([503, expect.stringContaining("STRIPE_PRICE_ID")]);
});

test("the open edition has no limits, no PRO and nothing to pay for", async () => {
  const { api } = await backend.createCabinet({ plan: "pro" });
  backend.configure({ PORTICO_EDITION: "open" });
  expect((await api.get("/cabinet")).plan).toMatchObject({ name: "open", pro: false, pipelines: null });
  expect((await api.request("POST", "/billing/checkout")).status).toBe(404);
});
