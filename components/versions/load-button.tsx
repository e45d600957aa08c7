"use client";

import { Button } from "@mantine/core";
import { IconArrowBackUp } from "@tabler/icons-react";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/trpc";
import { useOpenPipeline } from "@/components/pipelines/use-create-pipeline";
import { confirm } from "@/components/ui/confirm";
import { notifyDone } from "@/components/ui/notify";
import type { Outputs } from "@/server/api/trpc/router";

export function LoadButton({
  pipeline,
  version,
}: {
  pipeline: Outputs["pipelines"]["get"];
  version: number;
}) {
  const trpc = useTRPC();
  const queries = useQueryClient();
  const { open, opening } = useOpenPipeline();
  const load = useMutation(
    trpc.versions.load.mutationOptions({
      onSettled: () => queries.invalidateQueries(trpc.pipelines.pathFilter()),
      onSuccess() {
        notifyDone(`Version ${version} is now the draft. Nothing was published.`);
        open(pipeline);
      },
    }),
  );

  async function ask() {
    const lost = pipeline.unpublished ? "The draft has unpublished changes, which will be lost. " : "";
    const agreed = await confirm({
      title: `Load version ${version} into the editor?`,
      message: `It replaces the draft. ${lost}Runs stay on version ${pipeline.version} until you publish.`,
      confirmLabel: "Replace the draft",
      danger: pipeline.unpublished,
    });
    if (agreed) load.mutate({ id: pipeline.id, version, revision: pipeline.revision });
  }

  return (
    <Button
      variant="default"
      leftSection={<IconArrowBackUp size={16} />}
      loading={load.isPending || opening}
      onClick={ask}
    >
      Load into the editor
    </Button>
  );
}
