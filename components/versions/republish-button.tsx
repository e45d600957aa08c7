"use client";

import { Button, Group, Modal, Stack, Text, TextInput } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconRocket } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPC } from "@/components/api/trpc";
import { useRefreshPipelines } from "@/components/pipelines/use-refresh";
import { notifyDone } from "@/components/ui/notify";
import { RefusalNotice } from "@/components/ui/refusal-notice";

interface RepublishButtonProps {
  pipelineId: string;
  version: number;
  onDone(newVersion: number): void;
}

export function RepublishButton({ pipelineId, version, onDone }: RepublishButtonProps) {
  const trpc = useTRPC();
  const refresh = useRefreshPipelines();
  const [opened, dialog] = useDisclosure();
  const [message, setMessage] = useState(`Go back to version ${version}`);
  const republish = useMutation(
    trpc.versions.republish.mutationOptions({
      meta: { silent: true },
      async onSuccess(published) {
        await refresh();
        dialog.close();
        notifyDone(`Published version ${published.version}, a copy of version ${version}.`);
        onDone(published.version);
      },
    }),
  );

  return (
    <>
      <Button variant="light" leftSection={<IconRocket size={16} />} onClick={dialog.open}>
        Republish
      </Button>
      <Modal opened={opened} onClose={dialog.close} title={`Republish version ${version}`}>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            republish.mutate({ id: pipelineId, version, message });
          }}
        >
          <Stack gap="sm">
            <Text size="sm">
              New runs will use a copy of this version, with today&apos;s secrets. The draft stays as it is.
            </Text>
            <TextInput
              label="Message"
              value={message}
              maxLength={2000}
              onChange={(event) => setMessage(event.currentTarget.value)}
              onFocus={(event) => event.currentTarget.select()}
              data-autofocus
            />
            <RefusalNotice error={republish.error} title="It wasn't published" />
          </Stack>
          <Group justify="flex-end" gap="xs" mt="lg">
            <Button variant="default" onClick={dialog.close}>
              Cancel
            </Button>
            <Button type="submit" loading={republish.isPending} disabled={message.trim() === ""}>
              Republish
            </Button>
          </Group>
        </form>
      </Modal>
    </>
  );
}
