import { Button, Modal } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconPlayerPlay, IconPlayerStop, IconRotate } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import dynamic from "next/dynamic";
import { useTRPC, useTRPCClient } from "@/components/api/trpc";
import { useCabinet } from "@/components/shell/cabinet-context";
import { confirm } from "@/components/ui/confirm";
import type { RunSummary } from "@/server/runs/summary";
import { useRefreshRuns } from "../use-run";

// It brings a code editor, which reading a trace doesn't need.
const ReplayForm = dynamic(() => import("./replay-form").then((module) => module.ReplayForm));

export function RunActions({ run }: { run: RunSummary }) {
  const { can, support } = useCabinet();
  const [replaying, { open, close }] = useDisclosure();
  if (!can("build") && !support) return null;
  return (
    <>
      <Button variant="default" leftSection={<IconRotate size={15} />} onClick={open}>
        Replay
      </Button>
      {can("build") && <ResumeOrCancel run={run} />}
      <Modal opened={replaying} onClose={close} title="Replay this run" size="lg">
        <ReplayForm run={run} onClose={close} />
      </Modal>
    </>
  );
}

export function ResumeOrCancel({ run, size }: { run: RunSummary; size?: "compact-xs" }) {
  const { id, status } = run;
  const trpc = useTRPC();
  const client = useTRPCClient();
  const onSettled = useRefreshRuns();
  const resume = useMutation({ mutationFn: askToResume, onSettled });
  const cancel = useMutation(trpc.runs.cancel.mutationOptions({ onSettled }));

  async function askToResume() {
    const { version } = await client.pipelines.get.query({ id: run.pipeline.id });
    const isOutdated = run.version !== null && run.version !== version;
    const agreed =
      !isOutdated ||
      (await confirm({
        title: `Resume on version ${run.version}?`,
        message: `This run stays on its own version, without the changes in version ${version}. To use those, choose Replay.`,
        confirmLabel: "Resume anyway",
        danger: false,
      }));
    if (agreed) await client.runs.resume.mutate({ id });
  }

  async function askToCancel() {
    const agreed = await confirm({
      title: "Cancel this run?",
      message:
        "It stops where it is, and so do the runs that it waits for. What it has sent stays sent. You can resume it later.",
      confirmLabel: "Stop the run",
    });
    if (agreed) cancel.mutate({ id });
  }

  if (status === "succeeded") return null;
  if (status === "failed" || status === "cancelled") {
    return (
      <Button
        size={size}
        title="Goes on from where it ended. Finished steps aren't done again."
        leftSection={<IconPlayerPlay size={15} />}
        loading={resume.isPending}
        onClick={() => resume.mutate()}
      >
        Resume
      </Button>
    );
  }
  return (
    <Button
      size={size}
      variant="default"
      leftSection={<IconPlayerStop size={15} />}
      loading={cancel.isPending}
      onClick={askToCancel}
    >
      Cancel run
    </Button>
  );
}
