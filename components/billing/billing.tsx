"use client";

import { Alert, Badge, Button, Code, SimpleGrid, Stack, Text } from "@mantine/core";
import { IconAlertTriangle, IconTool } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useEffect, type ReactNode } from "react";
import { useTRPC } from "@/components/api/trpc";
import { useCabinet } from "@/components/shell/cabinet-context";
import { Section } from "@/components/ui/section";
import { Time } from "@/components/ui/time";
import type { Outputs } from "@/server/api/trpc/router";
import type { Plan } from "@/server/billing/plans";
import { PlanCard } from "./plan-card";

type Status = Outputs["billing"]["get"];

interface BillingProps {
  /** Only admins are given it. */
  status?: Status;
  plans: { free: Plan; pro: Plan };
  price: string | null;
  webhookUrl: string;
  backFromCheckout: boolean;
  /** Shown under the plans. */
  children: ReactNode;
}

const goToStripe = { onSuccess: ({ url }: { url: string }) => location.assign(url) };

export function Billing({ status, plans, price, webhookUrl, backFromCheckout, children }: BillingProps) {
  const { cabinet } = useCabinet();
  const trpc = useTRPC();
  const router = useRouter();
  const checkout = useMutation(trpc.billing.checkout.mutationOptions(goToStripe));
  const portal = useMutation(trpc.billing.portal.mutationOptions(goToStripe));
  const { mutate: askStripe, isPending: asking } = useMutation(
    trpc.billing.refresh.mutationOptions({
      onSuccess() {
        router.replace("/settings/billing");
        router.refresh();
      },
    }),
  );
  // Stripe sends the person back at once, and its webhook may come later.
  useEffect(() => {
    if (backFromCheckout) askStripe();
  }, [backFromCheckout, askStripe]);

  const canPay = status?.missingSettings.length === 0;
  const current = <Badge>Your plan</Badge>;
  return (
    <Stack>
      {status?.subscription?.status === "past_due" && (
        <Alert color="orange" icon={<IconAlertTriangle size={18} />} title="The last payment failed">
          The cabinet stays on PRO while Stripe tries again. Choose Manage billing to update the card.
        </Alert>
      )}
      <Section
        title={`This cabinet is on ${cabinet.plan.name === "trial" ? "a PRO trial" : cabinet.plan.title}`}
        description={asking ? "Asking Stripe about your payment…" : <Outlook status={status} />}
        action={
          canPay &&
          status.subscription && (
            <Button variant="default" loading={portal.isPending} onClick={() => portal.mutate()}>
              Manage billing
            </Button>
          )
        }
      />
      {status && !canPay && <OperatorNote missing={status.missingSettings} webhookUrl={webhookUrl} />}
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <PlanCard plan={plans.free} price="No card needed" badge={cabinet.plan.name === "free" && current} />
        <PlanCard
          plan={plans.pro}
          price={price ?? "A subscription, through Stripe"}
          badge={cabinet.plan.name === "pro" && current}
        >
          {cabinet.plan.name !== "pro" && status && (
            <Button disabled={!canPay} loading={checkout.isPending} onClick={() => checkout.mutate()}>
              Upgrade to PRO
            </Button>
          )}
        </PlanCard>
      </SimpleGrid>
      {!status && (
        <Text size="sm" c="dimmed">
          An admin of this cabinet can change its plan.
        </Text>
      )}
      {children}
    </Stack>
  );
}

function Outlook({ status }: { status?: Status }) {
  const { plan, trialEndsAt } = useCabinet().cabinet;
  const { renewsAt, endsAt } = status?.subscription ?? {};
  const end = trialEndsAt ?? endsAt;
  if (end) {
    return (
      <>
        It goes to Free <Time value={end} />. Nothing that you built is deleted.
      </>
    );
  }
  if (renewsAt) {
    return (
      <>
        The subscription renews <Time value={renewsAt} />.
      </>
    );
  }
  return plan.pro
    ? "Everything is unlocked."
    : "PRO lifts the limits, and lets one canvas call another through portals.";
}

function OperatorNote({ missing, webhookUrl }: { missing: string[]; webhookUrl: string }) {
  const { cabinet } = useCabinet();
  return (
    <Alert color="gray" icon={<IconTool size={18} />} title="Payments aren't set up here">
      <Text size="sm">
        The operator can set <Code>{missing.join(", ")}</Code>, point a Stripe webhook at{" "}
        <Code>{webhookUrl}</Code> and restart Portico. Or they can set the plan without Stripe:
      </Text>
      <Code
        block
        mt="xs"
        style={{ whiteSpace: "pre-wrap" }}
      >{`npm run -s admin -- set-plan --cabinet ${cabinet.id} --plan pro`}</Code>
    </Alert>
  );
}
