"use client";

import { Button, Paper, Title } from "@mantine/core";
import { IconSitemap } from "@tabler/icons-react";
import { useCabinet } from "@/components/shell/cabinet-context";
import { EmptyState } from "@/components/ui/empty-state";
import { TemplateCards, type TemplateCard } from "./template-cards";
import { useCreatePipeline } from "./use-create-pipeline";

export function FirstPipeline({ templates }: { templates: TemplateCard[] }) {
  const { can } = useCabinet();
  const create = useCreatePipeline();

  if (!can("build")) {
    return (
      <EmptyState icon={<IconSitemap />} title="No pipelines yet">
        Those that this cabinet&apos;s builders draw will appear here. To draw one, ask an admin for the
        builder role.
      </EmptyState>
    );
  }

  return (
    <>
      <Paper withBorder radius="lg" bg="var(--portico-canvas)">
        <EmptyState
          icon={<IconSitemap />}
          title="Draw your first pipeline"
          action={
            <Button loading={create.busy} onClick={create.blank}>
              Open a blank canvas
            </Button>
          }
        >
          A pipeline takes a webhook or a message, passes it through branches and calls, and answers. Its
          webhook URL is ready from the start.
        </EmptyState>
      </Paper>
      <Title order={2} size="h3" mt="xl" mb="sm">
        Or start from a template
      </Title>
      <TemplateCards templates={templates} />
    </>
  );
}
