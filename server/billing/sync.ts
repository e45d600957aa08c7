import { eq } from "drizzle-orm";
import type Stripe from "stripe";
import { transaction, type Executor } from "@/db/client";
import { billingAccounts } from "@/db/schema/billing";
import { lockCabinet } from "@/server/cabinets/load";
import { isMissing, standingOf } from "./customer";
import { changePlan } from "./set-plan";
import { withStripe } from "./stripe";

/** `past_due` is paid: Stripe is still retrying the card. Any status that it adds later is not. */
const paidStatuses: string[] = ["active", "trialing", "past_due"];

export async function findBillingAccount(executor: Executor, cabinetId: string) {
  const [account] = await executor
    .select()
    .from(billingAccounts)
    .where(eq(billingAccounts.cabinetId, cabinetId));
  return account;
}

/** Newest first, cancelled ones too. */
export async function subscriptionsOf(client: Stripe, customer: string): Promise<Stripe.Subscription[]> {
  try {
    return await client.subscriptions
      .list({ customer, status: "all", limit: 100 })
      .autoPagingToArray({ limit: 10_000 });
  } catch (error) {
    // Deleting a customer cancels its subscriptions. An unknown one may still be paying, under the right key.
    if (isMissing(error) && (await standingOf(client, customer)) === "deleted") return [];
    throw error;
  }
}

/**
 * Sets the plan from what Stripe says now. Stripe is asked under a lock, so an older answer can never be
 * written over a newer one. The lock isn't the cabinet's own, which publishing would wait for.
 */
export function syncCustomer(customerId: string): Promise<void> {
  return transaction(async (tx) => {
    const isCustomer = eq(billingAccounts.customerId, customerId);
    const [known] = await tx.select().from(billingAccounts).where(isCustomer).for("update");
    if (!known) return;

    const state = stateOf(await withStripe(({ client }) => subscriptionsOf(client, customerId)));
    await tx.update(billingAccounts).set(state).where(isCustomer);

    // Stripe takes away only what it gave: a payment that never went through leaves a trial or the operator's choice alone.
    if (state.paid || known.paid) {
      await changePlan(tx, await lockCabinet(tx, known.cabinetId), state.paid ? "pro" : "free", "Stripe");
    }
  });
}

function stateOf(subscriptions: Stripe.Subscription[]) {
  const paid = subscriptions.find(({ status }) => paidStatuses.includes(status));
  if (!paid) return { paid: false, status: subscriptions[0]?.status ?? null, renewsAt: null, endsAt: null };

  const periodEnd = paid.items.data[0]?.current_period_end;
  const end = paid.cancel_at ?? (paid.cancel_at_period_end ? periodEnd : undefined);
  return { paid: true, status: paid.status, renewsAt: end ? null : dateOf(periodEnd), endsAt: dateOf(end) };
}

function dateOf(seconds: number | undefined): Date | null {
  return seconds === undefined ? null : new Date(seconds * 1000);
}
