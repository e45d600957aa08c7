import { notFound } from "next/navigation";
import { Billing } from "@/components/billing/billing";
import { UsageMeters } from "@/components/cabinets/usage-meters";
import { Page } from "@/components/ui/page";
import { roleAllows } from "@/server/access/actor";
import { currentActor, orNotFound } from "@/server/accounts/current";
import { getBilling } from "@/server/billing/get";
import { plans } from "@/server/billing/plans";
import { proPrice } from "@/server/billing/price";
import { getCabinet } from "@/server/cabinets/get";
import { getUsage } from "@/server/cabinets/get-usage";
import { settings } from "@/server/foundations/settings";

export const metadata = { title: "Plan and billing" };

export default async function BillingPage({
  searchParams,
}: {
  searchParams: Promise<{ checkout?: string }>;
}) {
  const actor = await currentActor();
  const { plan } = await getCabinet(actor, {});
  if (plan.name === "open") notFound();

  const usage = await orNotFound(getUsage(actor, {}));
  const status = roleAllows(actor.role, "administer") ? await getBilling(actor, {}) : undefined;
  const backFromCheckout = status !== undefined && (await searchParams).checkout === "done";
  return (
    <Page title="Plan and billing" width={880}>
      <Billing
        status={status}
        plans={plans}
        price={await proPrice()}
        webhookUrl={`${settings().url}/api/stripe/webhook`}
        backFromCheckout={backFromCheckout}
      >
        <UsageMeters usage={usage} plan={plan} />
      </Billing>
    </Page>
  );
}
