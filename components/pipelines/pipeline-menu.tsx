"use client";

import { ActionIcon, Menu } from "@mantine/core";
import { modals } from "@mantine/modals";
import {
  IconCopy,
  IconDots,
  IconDownload,
  IconHistory,
  IconPencil,
  IconPlayerPause,
  IconPlayerPlay,
  IconTrash,
} from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { useTRPCClient } from "@/components/api/trpc";
import { useCabinet } from "@/components/shell/cabinet-context";
import { confirm } from "@/components/ui/confirm";
import { notifyDone } from "@/components/ui/notify";
import type { PipelineSummary } from "@/server/pipelines/list";
import { downloadPipeline } from "./download-pipeline";
import { RenameForm } from "./rename-form";

export function PipelineMenu({ pipeline }: { pipeline: PipelineSummary }) {
  const { id, name, paused, version } = pipeline;
  const { pipelines } = useTRPCClient();
  const { can } = useCabinet();
  const router = useRouter();
  const action = useMutation({
    /** The work gives what to tell the person. */
    mutationFn: (work: () => Promise<string>) => work(),
    onSuccess(message) {
      notifyDone(message);
      router.refresh();
    },
  });

  async function duplicate() {
    const copy = await pipelines.duplicate.mutate({ id });
    return `Made “${copy.name}”. Its secrets were left behind.`;
  }

  async function download() {
    downloadPipeline(await pipelines.export.query({ id }));
    return `Exported “${name}”, without its secrets.`;
  }

  async function togglePaused() {
    await pipelines.setPaused.mutate({ id, paused: !paused });
    return paused ? `“${name}” starts runs again.` : `“${name}” is paused. Runs in flight will finish.`;
  }

  async function remove() {
    await pipelines.remove.mutate({ id });
    return `Deleted “${name}”.`;
  }

  async function askToRemove() {
    const message =
      "Its URLs stop working, and its versions, secrets and runs go with it, unfinished runs too. This can't be undone.";
    if (await confirm({ title: `Delete “${name}”?`, message, confirmLabel: "Delete pipeline" }))
      action.mutate(remove);
  }

  function rename() {
    modals.open({ title: "Rename pipeline", children: <RenameForm id={id} name={name} /> });
  }

  return (
    <Menu position="bottom-end" width={190}>
      <Menu.Target>
        <ActionIcon
          variant="subtle"
          color="gray"
          aria-label={`Actions for ${name}`}
          loading={action.isPending}
          display="block"
        >
          <IconDots size={16} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item
          component={Link}
          href={`/pipelines/${id}/versions`}
          leftSection={<IconHistory size={15} />}
        >
          Versions
        </Menu.Item>
        <Menu.Item leftSection={<IconDownload size={15} />} onClick={() => action.mutate(download)}>
          Export
        </Menu.Item>
        {can("build") && (
          <>
            <Menu.Item leftSection={<IconPencil size={15} />} onClick={rename}>
              Rename
            </Menu.Item>
            <Menu.Item leftSection={<IconCopy size={15} />} onClick={() => action.mutate(duplicate)}>
              Duplicate
            </Menu.Item>
            {version !== null && (
              <Menu.Item
                leftSection={paused ? <IconPlayerPlay size={15} /> : <IconPlayerPause size={15} />}
                onClick={() => action.mutate(togglePaused)}
              >
                {paused ? "Resume" : "Pause"}
              </Menu.Item>
            )}
            <Menu.Divider />
            <Menu.Item color="red" leftSection={<IconTrash size={15} />} onClick={askToRemove}>
              Delete
            </Menu.Item>
          </>
        )}
      </Menu.Dropdown>
    </Menu>
  );
}
