import { ActionIcon, Menu } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconDots, IconDownload, IconLock, IconPlayerPause, IconPlayerPlay } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/trpc";
import { downloadPipeline } from "@/components/pipelines/download-pipeline";
import { useRefreshPipelines } from "@/components/pipelines/use-refresh";
import { useCabinet } from "@/components/shell/cabinet-context";
import { withoutSecrets } from "../draft/secrets";
import { useSession } from "../session";
import { AccessDialog } from "./access-dialog";

export function PipelineMenu() {
  const { pipeline, readOnly, store, contracts } = useSession();
  const { id, name, paused, version } = pipeline;
  const setPaused = useMutation(
    useTRPC().pipelines.setPaused.mutationOptions({ onSuccess: useRefreshPipelines() }),
  );
  const [showsAccess, access] = useDisclosure();
  const { cabinet, can } = useCabinet();
  const hasAccess = can("build") && (cabinet.plan.name !== "open" || pipeline.closed);
  const PauseIcon = paused ? IconPlayerPlay : IconPlayerPause;

  // From the store, so that an edit which can't be saved can still be taken away.
  const download = () =>
    downloadPipeline({ name, document: withoutSecrets(store.getState().document, contracts) });

  return (
    <Menu position="bottom-end" width={220}>
      <Menu.Target>
        <ActionIcon size={32} aria-label="More actions">
          <IconDots size={18} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        {!readOnly && (version !== null || paused) && (
          <Menu.Item
            leftSection={<PauseIcon size={16} />}
            onClick={() => setPaused.mutate({ id, paused: !paused })}
          >
            {paused ? "Resume" : "Pause"}
          </Menu.Item>
        )}
        <Menu.Item leftSection={<IconDownload size={16} />} onClick={download}>
          Export as JSON
        </Menu.Item>
        {hasAccess && (
          <Menu.Item leftSection={<IconLock size={16} />} onClick={access.open}>
            Who can open it…
          </Menu.Item>
        )}
      </Menu.Dropdown>
      {showsAccess && <AccessDialog onClose={access.close} />}
    </Menu>
  );
}
