import { Group, Paper, Stack, Text, Title } from "@mantine/core";
import { IconCheck, IconMinus } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { Plan } from "@/server/billing/plans";

interface PlanCardProps {
  plan: Plan;
  price: string;
  badge?: ReactNode;
  /** The action at its foot. */
  children?: ReactNode;
}

const amount = (limit: number | null) => limit?.toLocaleString("en") ?? "Unlimited";

export function PlanCard({ plan, price, badge, children }: PlanCardProps) {
  const features = [
    `${amount(plan.pipelines)} pipelines`,
    `${amount(plan.members)} members`,
    `${amount(plan.runsPerMonth)} runs a month`,
    plan.historyDays === null
      ? "Run history for as long as you set"
      : `${plan.historyDays} days of run history`,
    "Versions, diff, replay, API and MCP",
  ];
  return (
    <Paper
      component="section"
      aria-label={plan.title}
      radius="lg"
      p="lg"
      bd={`1px solid var(--portico-${plan.pro ? "accent" : "border"})`}
    >
      <Stack gap={9} h="100%">
        <Group justify="space-between">
          <Title order={3} size="h2">
            {plan.title}
          </Title>
          {badge}
        </Group>
        <Text c="dimmed" size="sm" mt={-6} mb={6}>
          {price}
        </Text>
        {features.map((feature) => (
          <Feature key={feature} included text={feature} />
        ))}
        <Feature
          included={plan.pro}
          text={plan.pro ? "Portals, Routes and closed canvases" : "No portals or closed canvases"}
        />
        {children && (
          <Stack mt="auto" pt="sm" gap="xs">
            {children}
          </Stack>
        )}
      </Stack>
    </Paper>
  );
}

function Feature({ included, text }: { included: boolean; text: string }) {
  const Icon = included ? IconCheck : IconMinus;
  return (
    <Group gap={8} wrap="nowrap" c={included ? undefined : "dimmed"}>
      <Icon size={15} aria-hidden color={included ? "var(--portico-accent)" : undefined} />
      <Text size="sm">{text}</Text>
    </Group>
  );
}
