"use client";

import { Button, Table, Text } from "@mantine/core";
import { IconCpu, IconPlus } from "@tabler/icons-react";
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
import { providers } from "@/server/graph/providers";
import { ItemActions } from "./item-actions";
import { ModelForm, type Model } from "./model-form";

export function ModelList({ firstPage }: { firstPage: Outputs["models"]["list"] }) {
  const [form, setForm] = useState<{ model?: Model }>();
  const list = useInfiniteQuery(
    useTRPC().models.list.infiniteQueryOptions({}, { getNextPageParam: (page) => page.next, gcTime: 0 }),
  );
  const models = (list.data?.pages ?? [firstPage]).flatMap((page) => page.items);
  const add = useCabinet().can("build") && (
    <Button leftSection={<IconPlus size={16} />} onClick={() => setForm({})}>
      Connect a model
    </Button>
  );

  return (
    <Page
      title="Models"
      description="The language models that this cabinet's agents can use."
      actions={models.length > 0 && add}
    >
      <ErrorNotice error={list.error} onRetry={list.refetch} />
      {models.length === 0 ? (
        <EmptyState icon={<IconCpu />} title="No models yet" action={add}>
          Connect OpenAI, Anthropic, Google or a server of your own with your key. Then pick it in any Agent
          node.
        </EmptyState>
      ) : (
        <TableCard label="Models" columns={["Name", "Model", "Used by", "Last change", "Actions"]}>
          {models.map((model) => (
            <Table.Tr key={model.id}>
              <Table.Td>
                <Text size="sm" fw={550} style={{ overflowWrap: "anywhere" }}>
                  {model.name}
                </Text>
                <Text size="xs" c="dimmed">
                  {providers[model.provider].title} · {new URL(model.baseUrl).host}
                </Text>
              </Table.Td>
              <Table.Td ff="monospace" fz="xs">
                {model.model}
              </Table.Td>
              <Table.Td c="dimmed">
                <UsedBy pipelines={model.usedBy} />
              </Table.Td>
              <Table.Td c="dimmed">
                <Time value={model.updatedAt} />
              </Table.Td>
              <Table.Td w={88}>
                <ItemActions kind="model" item={model} onEdit={() => setForm({ model })} />
              </Table.Td>
            </Table.Tr>
          ))}
        </TableCard>
      )}
      <ShowOlder list={list} />
      {form && <ModelForm {...form} onClose={() => setForm(undefined)} />}
    </Page>
  );
}
