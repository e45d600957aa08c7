import { db } from "@/db/client";
import { expireCheckouts } from "./checkout";
import { standingOf } from "./customer";
import { missingStripeSettings, withStripe } from "./stripe";
import { findBillingAccount, subscriptionsOf } from "./sync";

const endedStatuses: string[] = ["canceled", "incomplete_expired"];

/** Ends everything that could still charge for the cabinet, or refuses. */
export async function closeBilling(cabinetId: string): Promise<void> {
  const account = await findBillingAccount(db(), cabinetId);
  if (!account || (!account.paid && missingStripeSettings().length > 0)) return;

  await withStripe(async ({ client }) => {
    if (!account.paid && (await standingOf(client, account.customerId)) !== "present") return;
    await expireCheckouts(client, account.customerId);
    for (const { id, status } of await subscriptionsOf(client, account.customerId)) {
      if (!endedStatuses.includes(status)) await client.subscriptions.cancel(id);
    }
  });
}
