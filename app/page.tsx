import { Container, SimpleGrid, Title } from "@mantine/core";
import { redirect } from "next/navigation";
import { PlanCard } from "@/components/billing/plan-card";
import { Hero } from "@/components/front/hero";
import { Promises } from "@/components/front/promises";
import { signedInPerson } from "@/server/accounts/current";
import { plans, TRIAL_DAYS } from "@/server/billing/plans";
import { proPrice } from "@/server/billing/price";
import { settings } from "@/server/foundations/settings";

export default async function FrontPage() {
  if (await signedInPerson()) redirect("/pipelines");

  const isCloud = settings().edition === "cloud";
  return (
    <main>
      <Hero
        offer={
          isCloud
            ? `${TRIAL_DAYS} days of PRO, then free. No card is needed.`
            : "The open edition, with no limits."
        }
      />
      <Container size={1080} py={72}>
        <Promises withPro={isCloud} />
        {isCloud && (
          <>
            <Title order={2} fz={28} mt={88} mb="xl" ta="center">
              Plans
            </Title>
            <SimpleGrid cols={{ base: 1, sm: 3 }}>
              <PlanCard plan={plans.free} price="No card needed" />
              <PlanCard
                plan={plans.pro}
                price={(await proPrice()) ?? `Free for your first ${TRIAL_DAYS} days`}
              />
              <PlanCard plan={plans.open} price="On your own server" />
            </SimpleGrid>
          </>
        )}
      </Container>
    </main>
  );
}
