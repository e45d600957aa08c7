"use client";

import { Box, Button, Modal, Stack, Text, TextInput } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconDownload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPC } from "@/components/api/trpc";
import { useRefresh } from "@/components/api/use-refresh";
import { useCabinet } from "@/components/shell/cabinet-context";
import { confirm } from "@/components/ui/confirm";
import { CopyField } from "@/components/ui/copy-field";
import { DialogForm } from "@/components/ui/dialog-form";
import { NameForm } from "@/components/ui/name-form";
import { Section } from "@/components/ui/section";
import type { Outputs } from "@/server/api/trpc/router";
import { UsageMeters } from "./usage-meters";

const goToStart = () => location.assign("/pipelines");

export function GeneralSettings({ usage }: { usage: Outputs["cabinet"]["usage"] }) {
  const { cabinet, can } = useCabinet();
  const trpc = useTRPC();
  const refresh = useRefresh();
  const rename = useMutation(trpc.cabinet.rename.mutationOptions(refresh("The cabinet is renamed.")));
  const leave = useMutation(trpc.cabinets.leave.mutationOptions({ onSuccess: goToStart }));
  const [deleting, deletion] = useDisclosure();

  async function askToLeave() {
    const message = "You lose access at once, and your API keys stop working. What you built stays.";
    if (await confirm({ title: `Leave ${cabinet.name}?`, message, confirmLabel: "Leave" })) {
      leave.mutate({ cabinet: cabinet.id });
    }
  }

  return (
    <Stack>
      <Section title="Cabinet" description="Support finds a cabinet by its id.">
        <NameForm
          label="Name"
          saved={cabinet.name}
          saving={rename.isPending}
          readOnly={!can("administer")}
          onSave={(name) => rename.mutate({ name })}
        />
        <Box maw={360} mt="sm">
          <CopyField label="Id" value={cabinet.id} />
        </Box>
      </Section>
      <UsageMeters usage={usage} plan={cabinet.plan} />
      {can("own") && (
        <Section
          title="Export"
          description="Pipelines, versions, runs, members and the audit log, as one JSON file. Secrets stay behind."
          action={
            <Button
              component="a"
              href={`/api/export?cabinet=${cabinet.id}`}
              variant="default"
              leftSection={<IconDownload size={15} />}
            >
              Export the cabinet
            </Button>
          }
        />
      )}
      <Section
        title="Leave"
        description="Give up your place in this cabinet. Its last owner can't."
        action={
          <Button variant="default" loading={leave.isPending} onClick={askToLeave}>
            Leave the cabinet
          </Button>
        }
      />
      {can("own") && (
        <Section
          title="Delete"
          description="Removes the cabinet and everything in it, for every member."
          action={
            <Button color="red" variant="light" onClick={deletion.open}>
              Delete the cabinet
            </Button>
          }
        />
      )}
      <Modal opened={deleting} onClose={deletion.close} title="Delete this cabinet?">
        <DeleteForm name={cabinet.name} onCancel={deletion.close} />
      </Modal>
    </Stack>
  );
}

function DeleteForm({ name, onCancel }: { name: string; onCancel(): void }) {
  const [typed, setTyped] = useState("");
  const remove = useMutation(
    useTRPC().cabinet.remove.mutationOptions({ onSuccess: goToStart, meta: { silent: true } }),
  );
  return (
    <DialogForm
      mutation={remove}
      submitLabel="Delete for good"
      danger
      disabled={typed !== name}
      onSubmit={() => remove.mutate({ name: typed })}
      onCancel={onCancel}
    >
      <Text size="sm">
        Its pipelines stop, its runs and secrets are erased, and its subscription is cancelled. This
        can&apos;t be undone, so export it first if you may want any of it.
      </Text>
      <TextInput
        label={`To confirm, type ${name}`}
        data-autofocus
        autoComplete="off"
        value={typed}
        onChange={(event) => setTyped(event.currentTarget.value)}
      />
    </DialogForm>
  );
}
