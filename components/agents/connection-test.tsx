import { Button, Group, Text } from "@mantine/core";
import { IconCircleCheck, IconPlugConnected } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { refusalOf, useTRPC } from "@/components/api/trpc";
import { formatDuration } from "@/components/runs/format";
import { ErrorNotice } from "@/components/ui/error-notice";
import type { Inputs } from "@/server/api/trpc/router";

interface ConnectionTestProps {
  connection: Inputs["models"]["test"];
  isReady(): boolean;
  onError(error: unknown): void;
}

/** Its verdict shows only while the form still holds what was tested. */
export function ConnectionTest({ connection, isReady, onError }: ConnectionTestProps) {
  const test = useMutation(useTRPC().models.test.mutationOptions({ onError }));
  const isCurrent = JSON.stringify(test.variables) === JSON.stringify(connection);
  return (
    <>
      <Group gap="sm" wrap="nowrap">
        <Button
          variant="default"
          flex="none"
          leftSection={<IconPlugConnected size={16} />}
          loading={test.isPending}
          onClick={() => isReady() && test.mutate(connection)}
        >
          Test connection
        </Button>
        <Group role="status" gap={6} wrap="nowrap">
          {isCurrent && test.data && (
            <>
              <IconCircleCheck size={16} color="var(--mantine-color-teal-6)" aria-hidden />
              <Text size="sm">It answered in {formatDuration(test.data.ms)}.</Text>
            </>
          )}
        </Group>
      </Group>
      {isCurrent && !refusalOf(test.error)?.problems && <ErrorNotice error={test.error} />}
    </>
  );
}
