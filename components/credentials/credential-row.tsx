"use client";

import { ActionIcon, Anchor, Group, Table, Text, Tooltip } from "@mantine/core";
import { IconPencil, IconTrash } from "@tabler/icons-react";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import Link from "next/link";
import { useTRPC } from "@/components/api/trpc";
import { useCabinet } from "@/components/shell/cabinet-context";
import { confirm } from "@/components/ui/confirm";
import { Time } from "@/components/ui/time";
import type { Outputs } from "@/server/api/trpc/router";
import { kinds } from "./kinds";

type Listed = Outputs["credentials"]["list"]["items"][number];

export function CredentialRow({ credential, onEdit }: { credential: Listed; onEdit(): void }) {
  const { id, name, kind, origin, username, parameter, usedBy, updatedAt } = credential;
  const trpc = useTRPC();
  const queries = useQueryClient();
  const { can } = useCabinet();
  const remove = useMutation(
    trpc.credentials.remove.mutationOptions({ onSuccess: () => queries.invalidateQueries() }),
  );

  async function askToRemove() {
    const users = new Intl.ListFormat("en").format(usedBy.map((pipeline) => `“${pipeline.name}”`));
    const effect = users
      ? `The calls that use it in ${users} will fail from now on.`
      : "No published pipeline uses it.";
    const message = `Its secret is wiped at once. ${effect}`;
    if (await confirm({ title: `Delete “${name}”?`, message, confirmLabel: "Delete credential" }))
      remove.mutate({ id });
  }

  return (
    <Table.Tr>
      <Table.Td>
        <Text size="sm" fw={550} style={{ overflowWrap: "anywhere" }}>
          {name}
        </Text>
        <Text size="xs" c="dimmed">
          {[kinds[kind].title, username || parameter].filter(Boolean).join(" · ")}
        </Text>
      </Table.Td>
      <Table.Td ff="monospace" fz="xs">
        {origin}
      </Table.Td>
      <Table.Td c="dimmed">
        {usedBy.length === 0 && "No published pipeline"}
        {usedBy.map((pipeline, index) => (
          <span key={pipeline.id}>
            {index > 0 && ", "}
            <Anchor component={Link} href={`/pipelines/${pipeline.id}`} prefetch={false} size="sm">
              {pipeline.name}
            </Anchor>
          </span>
        ))}
      </Table.Td>
      <Table.Td c="dimmed">
        <Time value={updatedAt} />
      </Table.Td>
      <Table.Td w={88}>
        {can("build") && (
          <Group gap={4} wrap="nowrap">
            <Tooltip label="Edit, or replace the secret">
              <ActionIcon variant="subtle" color="gray" aria-label={`Edit ${name}`} onClick={onEdit}>
                <IconPencil size={16} />
              </ActionIcon>
            </Tooltip>
            <Tooltip label="Delete">
              <ActionIcon
                variant="subtle"
                color="gray"
                aria-label={`Delete ${name}`}
                loading={remove.isPending}
                onClick={askToRemove}
              >
                <IconTrash size={16} />
              </ActionIcon>
            </Tooltip>
          </Group>
        )}
      </Table.Td>
    </Table.Tr>
  );
}
