"use client";

import { Avatar, Button, Group, Select, Table, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/trpc";
import { useRefresh } from "@/components/api/use-refresh";
import { useCabinet } from "@/components/shell/cabinet-context";
import { confirm } from "@/components/ui/confirm";
import { TableCard } from "@/components/ui/table-card";
import { Time } from "@/components/ui/time";
import type { MemberRole } from "@/server/access/actor";
import type { Outputs } from "@/server/api/trpc/router";
import { roleLabel, rolesOfferedBy } from "./member-roles";

type Member = Outputs["members"]["list"]["items"][number];

export function MembersTable({ members }: { members: Member[] }) {
  return (
    <TableCard label="Members" columns={["Member", "Role", "Joined", "Actions"]}>
      {members.map((member) => (
        <MemberRow key={member.id} {...member} />
      ))}
    </TableCard>
  );
}

function MemberRow({ id, name, email, role, joinedAt }: Member) {
  const { cabinet, person, can } = useCabinet();
  const trpc = useTRPC();
  const refresh = useRefresh();
  const change = useMutation(
    trpc.members.changeRole.mutationOptions(refresh(`The role of ${name} is changed.`)),
  );
  const remove = useMutation(trpc.members.remove.mutationOptions(refresh(`${name} is removed.`)));
  const isMe = id === person.id;
  const editable = can(role === "owner" ? "own" : "administer");

  async function changeTo(next: MemberRole | null) {
    if (!next || next === role) return;
    const message = "Only someone with a higher role can give yours back.";
    if (isMe && !(await confirm({ title: "Lower your own role?", message, confirmLabel: "Change it" })))
      return;
    change.mutate({ id, role: next });
  }

  async function askToRemove() {
    const message =
      "They lose access at once, and the API keys that they made stop working. What they built stays.";
    if (await confirm({ title: `Remove ${name}?`, message, confirmLabel: "Remove" })) remove.mutate({ id });
  }

  return (
    <Table.Tr>
      <Table.Td>
        <Group gap="sm" wrap="nowrap">
          <Avatar name={name} size={30} variant="default" aria-hidden />
          <div>
            <Text size="sm" fw={500}>
              {name}{" "}
              {isMe && (
                <Text span inherit c="dimmed" fw={400}>
                  (you)
                </Text>
              )}
            </Text>
            <Text size="xs" c="dimmed">
              {email}
            </Text>
          </div>
        </Group>
      </Table.Td>
      <Table.Td w={160}>
        {editable ? (
          <Select
            aria-label={`Role of ${name}`}
            w={120}
            data={rolesOfferedBy(cabinet.role)}
            value={role}
            allowDeselect={false}
            onChange={changeTo}
          />
        ) : (
          roleLabel(role)
        )}
      </Table.Td>
      <Table.Td c="dimmed">
        <Time value={joinedAt} />
      </Table.Td>
      <Table.Td ta="right">
        {editable && !isMe && (
          <Button
            size="xs"
            variant="default"
            aria-label={`Remove ${name}`}
            loading={remove.isPending}
            onClick={askToRemove}
          >
            Remove
          </Button>
        )}
      </Table.Td>
    </Table.Tr>
  );
}
