import { Progress, SimpleGrid, Text } from "@mantine/core";
import { Section } from "@/components/ui/section";
import type { Outputs } from "@/server/api/trpc/router";

type Usage = Outputs["cabinet"]["usage"];

export function UsageMeters({ usage, plan }: { usage: Usage; plan: Outputs["cabinet"]["get"]["plan"] }) {
  const history =
    plan.historyDays === null
      ? "Runs are kept until their pipeline is deleted."
      : `Runs are kept for ${plan.historyDays} days.`;
  return (
    <Section title="Usage" description={`${plan.title}. ${history} Simulations aren't counted.`}>
      <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="xl">
        <Meter label="Pipelines" {...usage.pipelines} />
        <Meter label="Members" {...usage.members} />
        <Meter label="Runs this month" {...usage.runs} />
      </SimpleGrid>
    </Section>
  );
}

function Meter({ label, used, limit }: { label: string } & Usage["runs"]) {
  return (
    <div>
      <Text size="xs" c="dimmed">
        {label}
      </Text>
      <Text fz={22} fw={600} lts="-0.02em">
        {used.toLocaleString("en")}{" "}
        <Text span size="sm" c="dimmed" lts={0}>
          {limit === null ? "no limit" : `of ${limit.toLocaleString("en")}`}
        </Text>
      </Text>
      {limit !== null && (
        <Progress
          mt={6}
          size={5}
          aria-label={label}
          value={Math.min(100, (100 * used) / limit)}
          color={used >= limit ? "orange" : undefined}
        />
      )}
    </div>
  );
}
