import { Button, Group, Paper, ScrollArea, Stack, Text } from "@mantine/core";
import { IconPlus, IconTargetArrow } from "@tabler/icons-react";
import { useInfiniteQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPC } from "@/components/api/trpc";
import { titleOf } from "@/components/canvas/pipeline-drawing";
import { useEditor, useSession } from "@/components/editor/session";
import { EmptyState } from "@/components/ui/empty-state";
import { ErrorNotice } from "@/components/ui/error-notice";
import { ShowOlder } from "@/components/ui/show-older";
import { promptsNamedBy, type Prompt } from "@/server/graph/prompts";
import { ItemActions } from "./item-actions";
import { PromptForm } from "./prompt-form";
import { PromptText } from "./prompt-text";

export function MissionsPanel() {
  const { pipeline, contracts, readOnly } = useSession();
  const nodes = useEditor((state) => state.document.nodes);
  const [form, setForm] = useState<{ prompt?: Prompt }>();
  const list = useInfiniteQuery(
    useTRPC().missions.list.infiniteQueryOptions(
      { pipeline: pipeline.id },
      { getNextPageParam: (page) => page.next, gcTime: 0 },
    ),
  );
  const missions = list.data?.pages.flatMap((page) => page.items);
  const uses = nodes.flatMap((node) => promptsNamedBy(contracts, node).map(({ id }) => ({ id, node })));
  const usersOf = (id: string) =>
    uses.filter((use) => use.id === id).map(({ node }) => titleOf(contracts, node));

  const add = !readOnly && (
    <Button variant="default" leftSection={<IconPlus size={16} />} onClick={() => setForm({})}>
      New mission
    </Button>
  );

  return (
    <ScrollArea scrollbars="y">
      <Stack gap="xs" p="sm" pt={4}>
        <ErrorNotice error={list.error} onRetry={list.refetch} />
        {missions?.map((mission) => (
          <Paper key={mission.id} withBorder p="xs" pb={4} role="group" aria-label={mission.name}>
            <PromptText name={mission.name} text={mission.text} />
            <Group justify="space-between" wrap="nowrap" mih={28}>
              <Text size="xs" truncate>
                {usersOf(mission.id).join(", ") || "No node uses it"}
              </Text>
              <ItemActions kind="mission" item={mission} onEdit={() => setForm({ prompt: mission })} />
            </Group>
          </Paper>
        ))}
        <ShowOlder list={list} />
        {missions?.length === 0 ? (
          <EmptyState icon={<IconTargetArrow />} title="No missions yet" action={add}>
            A mission says what an agent must do in this pipeline. Write one, and pick it in an Agent node.
          </EmptyState>
        ) : (
          missions && add
        )}
      </Stack>
      {form && (
        <PromptForm kind="mission" pipelineId={pipeline.id} {...form} onClose={() => setForm(undefined)} />
      )}
    </ScrollArea>
  );
}
