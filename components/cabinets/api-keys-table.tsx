"use client";

import { Badge, Button, Paper, Table } from "@mantine/core";
import { IconTerminal2 } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/trpc";
import { useRefresh } from "@/components/api/use-refresh";
import { confirm } from "@/components/ui/confirm";
import { EmptyState } from "@/components/ui/empty-state";
import { TableCard } from "@/components/ui/table-card";
import { Time } from "@/components/ui/time";
import type { Outputs } from "@/server/api/trpc/router";

export function ApiKeysTable({ keys }: { keys: Outputs["apiKeys"]["list"]["items"] }) {
  const refresh = useRefresh();
  const revoke = useMutation(useTRPC().apiKeys.revoke.mutationOptions(refresh("The key is revoked.")));

  async function askToRevoke(id: string, name: string) {
    const message = "Whatever uses it is refused from its next request.";
    if (await confirm({ title: `Revoke ${name}?`, message, confirmLabel: "Revoke" })) revoke.mutate({ id });
  }

  if (keys.length === 0) {
    return (
      <Paper withBorder radius="lg">
        <EmptyState icon={<IconTerminal2 />} title="No API keys yet">
          Make one to build, publish and run pipelines from a script, or to connect an AI client.
        </EmptyState>
      </Paper>
    );
  }
  return (
    <TableCard label="API keys" columns={["Name", "Scope", "Made by", "Made", "Last used", "Actions"]}>
      {keys.map(({ id, name, scope, author, createdAt, lastUsedAt }) => (
        <Table.Tr key={id}>
          <Table.Td fw={500}>{name}</Table.Td>
          <Table.Td>
            <Badge color={scope === "full" ? undefined : "gray"} miw="max-content">
              {scope}
            </Badge>
          </Table.Td>
          <Table.Td>{author}</Table.Td>
          <Table.Td c="dimmed">
            <Time value={createdAt} />
          </Table.Td>
          <Table.Td c="dimmed">{lastUsedAt ? <Time value={lastUsedAt} /> : "Never"}</Table.Td>
          <Table.Td ta="right">
            <Button
              size="xs"
              variant="default"
              aria-label={`Revoke ${name}`}
              onClick={() => askToRevoke(id, name)}
            >
              Revoke
            </Button>
          </Table.Td>
        </Table.Tr>
      ))}
    </TableCard>
  );
}
