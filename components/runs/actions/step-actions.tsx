import { Button, Paper, Stack, Text } from "@mantine/core";
import { IconPin } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/trpc";
import { Decision } from "@/components/inbox/decision";
import { useCabinet } from "@/components/shell/cabinet-context";
import type { Value } from "@/server/expressions/value";
import type { ShownStep } from "@/server/graph/trace/slice";

interface StepActionsProps {
  run: string;
  step: ShownStep;
  onPin(sample: Value): void;
}

export function StepActions({ run, step, onPin }: StepActionsProps) {
  const { can } = useCabinet();
  if (!can("build")) return null;

  const waitpoint = step.calls.find(({ status }) => status === "waiting")?.waitpoint;
  if (waitpoint) return <Question key={waitpoint} run={run} id={waitpoint} />;

  const [result] = Object.values(step.produced);
  const hasRealResult = step.calls.length > 0 && step.calls.every(({ source }) => source !== "placeholder");
  if (!hasRealResult || step.error || result === undefined) return null;
  return (
    <Button
      size="xs"
      variant="default"
      w="fit-content"
      leftSection={<IconPin size={14} />}
      onClick={() => onPin(result)}
    >
      Pin as the node’s sample
    </Button>
  );
}

/** Nothing, if the step waits for something other than a decision. */
function Question({ run, id }: { run: string; id: string }) {
  const trpc = useTRPC();
  const { data } = useQuery(trpc.approvals.list.queryOptions({ run, limit: 500 }));
  const approval = data?.items.find((item) => item.id === id);
  if (!approval) return null;
  return (
    <Paper withBorder p="sm" bg="var(--portico-canvas)">
      <Stack gap="xs">
        <Text fw={500} style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
          {approval.question}
        </Text>
        <Decision id={id} />
      </Stack>
    </Paper>
  );
}
