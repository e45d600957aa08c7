"use client";

import { Table, Text } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/trpc";
import { UsedBy } from "@/components/pipelines/used-by";
import { confirm } from "@/components/ui/confirm";
import { RowActions } from "@/components/ui/row-actions";
import { Time } from "@/components/ui/time";
import type { Outputs } from "@/server/api/trpc/router";
import { kinds } from "./kinds";

type Listed = Outputs["credentials"]["list"]["items"][number];

export function CredentialRow({ credential, onEdit }: { credential: Listed; onEdit(): void }) {
  const { id, name, kind, origin, username, parameter, usedBy, updatedAt } = credential;
  const trpc = useTRPC();
  const queries = useQueryClient();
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
        <UsedBy pipelines={usedBy} />
      </Table.Td>
      <Table.Td c="dimmed">
        <Time value={updatedAt} />
      </Table.Td>
      <Table.Td w={88}>
        <RowActions
          name={name}
          editHint="Edit, or replace the secret"
          removing={remove.isPending}
          onEdit={onEdit}
          onRemove={askToRemove}
        />
      </Table.Td>
    </Table.Tr>
  );
}
