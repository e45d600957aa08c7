"use client";

import { Badge, Button, Table, Title } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/trpc";
import { useRefresh } from "@/components/api/use-refresh";
import { TableCard } from "@/components/ui/table-card";
import { Time } from "@/components/ui/time";
import type { Outputs } from "@/server/api/trpc/router";
import { roleLabel } from "./member-roles";

export function InvitationsTable({ invitations }: { invitations: Outputs["invitations"]["list"]["items"] }) {
  const refresh = useRefresh();
  const withdraw = useMutation(
    useTRPC().invitations.withdraw.mutationOptions(refresh("The invitation is withdrawn.")),
  );
  if (invitations.length === 0) return null;
  return (
    <>
      <Title order={2} size="h3" mt="xl" mb="sm">
        Invitations
      </Title>
      <TableCard label="Invitations" columns={["Email", "Role", "Expires", "Actions"]}>
        {invitations.map(({ id, email, role, expiresAt, expired }) => (
          <Table.Tr key={id}>
            <Table.Td>{email}</Table.Td>
            <Table.Td>{roleLabel(role)}</Table.Td>
            <Table.Td c="dimmed">
              {expired ? <Badge color="orange">Expired: invite again</Badge> : <Time value={expiresAt} />}
            </Table.Td>
            <Table.Td ta="right">
              <Button
                size="xs"
                variant="default"
                aria-label={`Withdraw the invitation to ${email}`}
                onClick={() => withdraw.mutate({ id })}
              >
                Withdraw
              </Button>
            </Table.Td>
          </Table.Tr>
        ))}
      </TableCard>
    </>
  );
}
