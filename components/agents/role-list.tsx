"use client";

import { Badge, Button, Table } from "@mantine/core";
import { IconIdBadge2, IconPlus } from "@tabler/icons-react";
import { useInfiniteQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPC } from "@/components/api/trpc";
import { UsedBy } from "@/components/pipelines/used-by";
import { useCabinet } from "@/components/shell/cabinet-context";
import { EmptyState } from "@/components/ui/empty-state";
import { ErrorNotice } from "@/components/ui/error-notice";
import { Page } from "@/components/ui/page";
import { ShowOlder } from "@/components/ui/show-older";
import { TableCard } from "@/components/ui/table-card";
import { Time } from "@/components/ui/time";
import type { Outputs } from "@/server/api/trpc/router";
import type { Prompt } from "@/server/graph/prompts";
import { ItemActions } from "./item-actions";
import { PromptForm } from "./prompt-form";
import { PromptText } from "./prompt-text";

export function RoleList({ firstPage }: { firstPage: Outputs["roles"]["list"] }) {
  const [form, setForm] = useState<{ prompt?: Prompt; privateTo?: string }>();
  const list = useInfiniteQuery(
    useTRPC().roles.list.infiniteQueryOptions({}, { getNextPageParam: (page) => page.next, gcTime: 0 }),
  );
  const roles = (list.data?.pages ?? [firstPage]).flatMap((page) => page.items);
  const add = useCabinet().can("build") && (
    <Button leftSection={<IconPlus size={16} />} onClick={() => setForm({})}>
      New role
    </Button>
  );

  return (
    <Page
      title="Roles"
      description="Who your agents are. What each must do is its mission, which is kept with its pipeline."
      actions={roles.length > 0 && add}
    >
      <ErrorNotice error={list.error} onRetry={list.refetch} />
      {roles.length === 0 ? (
        <EmptyState icon={<IconIdBadge2 />} title="No roles yet" action={add}>
          Describe an agent's voice and rules once, and pick the role in any Agent node.
        </EmptyState>
      ) : (
        <TableCard label="Roles" columns={["Role", "Used by", "Last change", "Actions"]}>
          {roles.map((role) => (
            <Table.Tr key={role.id}>
              <Table.Td w="52%">
                <PromptText name={role.name} text={role.text} />
              </Table.Td>
              <Table.Td c="dimmed">
                {role.pipelineId && (
                  <Badge color="blue" mr="xs">
                    Private
                  </Badge>
                )}
                <UsedBy pipelines={role.usedBy} />
              </Table.Td>
              <Table.Td c="dimmed">
                <Time value={role.updatedAt} />
              </Table.Td>
              <Table.Td w={88}>
                <ItemActions
                  kind="role"
                  item={role}
                  onEdit={() => setForm({ prompt: role, privateTo: role.pipelineId ?? undefined })}
                />
              </Table.Td>
            </Table.Tr>
          ))}
        </TableCard>
      )}
      <ShowOlder list={list} />
      {form && <PromptForm kind="role" {...form} onClose={() => setForm(undefined)} />}
    </Page>
  );
}
