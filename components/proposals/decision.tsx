import { Button, Group, Modal, TextInput } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconCheck } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { useTRPC, useTRPCClient } from "@/components/api/trpc";
import { useSession } from "@/components/editor/session";
import { useRefreshPipelines } from "@/components/pipelines/use-refresh";
import { DialogForm } from "@/components/ui/dialog-form";
import { notifyDone } from "@/components/ui/notify";
import type { Proposal } from "./review";

export function Decision({ proposal: { id, status } }: { proposal: Proposal }) {
  const { proposals } = useTRPCClient();
  const { pipeline, autosave } = useSession();
  const [rejecting, { open, close }] = useDisclosure();
  const refresh = useRefreshPipelines();
  const router = useRouter();
  const accept = useMutation({
    async mutationFn() {
      await autosave.flush();
      await proposals.accept.mutate({ id }).finally(refresh);
    },
    onSuccess() {
      notifyDone("The change is in the draft. Nothing was published.");
      router.push(`/pipelines/${pipeline.id}`);
    },
  });

  return (
    <Group gap="xs" wrap="nowrap">
      <Button variant="default" onClick={open}>
        Reject
      </Button>
      <Button
        leftSection={<IconCheck size={16} />}
        disabled={status !== "open"}
        loading={accept.isPending}
        onClick={() => accept.mutate()}
      >
        Accept into the draft
      </Button>
      <Modal opened={rejecting} onClose={close} title="Reject this proposal?">
        <RejectForm id={id} onClose={close} />
      </Modal>
    </Group>
  );
}

function RejectForm({ id, onClose }: { id: string; onClose(): void }) {
  const [reason, setReason] = useState("");
  const refresh = useRefreshPipelines();
  const reject = useMutation(
    useTRPC().proposals.reject.mutationOptions({ meta: { silent: true }, onSettled: refresh }),
  );
  return (
    <DialogForm
      mutation={reject}
      submitLabel="Reject it"
      onSubmit={() => reject.mutate({ id, reason: reason.trim() || undefined })}
      onCancel={onClose}
    >
      <TextInput
        label="Reason"
        description="Optional. Whoever proposed it can read this, and try again."
        maxLength={1000}
        data-autofocus
        value={reason}
        onChange={(event) => setReason(event.currentTarget.value)}
      />
    </DialogForm>
  );
}
