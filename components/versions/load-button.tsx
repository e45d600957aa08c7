"use client";

import { Button } from "@mantine/core";
import { IconArrowBackUp } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useTRPCClient } from "@/components/api/trpc";
import { useSession } from "@/components/editor/session";
import { useRefreshPipelines } from "@/components/pipelines/use-refresh";
import { confirm } from "@/components/ui/confirm";
import { notifyDone } from "@/components/ui/notify";

export function LoadButton({ version }: { version: number }) {
  const { versions } = useTRPCClient();
  const { pipeline, autosave } = useSession();
  const refresh = useRefreshPipelines();
  const router = useRouter();
  const load = useMutation({
    async mutationFn() {
      const revision = await autosave.flush();
      await versions.load.mutate({ id: pipeline.id, version, revision }).finally(refresh);
    },
    onSuccess() {
      notifyDone(`Version ${version} is now the draft. Nothing was published.`);
      router.push(`/pipelines/${pipeline.id}`);
    },
  });

  async function ask() {
    const replaced = pipeline.unpublished ? "the draft, with its unpublished changes" : "the draft";
    const agreed = await confirm({
      title: `Load version ${version} into the editor?`,
      message: `It replaces ${replaced}. Runs stay on version ${pipeline.version} until you publish.`,
      confirmLabel: "Replace the draft",
      danger: pipeline.unpublished,
    });
    if (agreed) load.mutate();
  }

  return (
    <Button
      variant="default"
      leftSection={<IconArrowBackUp size={16} />}
      loading={load.isPending}
      onClick={ask}
    >
      Load into the editor
    </Button>
  );
}
