"use client";

import { Button, Modal, Stack, Text, TextInput } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconPlus } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPC } from "@/components/api/trpc";
import { useRefresh } from "@/components/api/use-refresh";
import { McpSetup } from "@/components/api-reference/mcp-setup";
import { Choices } from "@/components/ui/choices";
import { CopyField } from "@/components/ui/copy-field";
import { DialogForm } from "@/components/ui/dialog-form";
import type { KeyScope } from "@/server/access/actor";

const scopes = [
  { value: "read", label: "Read", description: "Reads pipelines, versions and runs." },
  {
    value: "propose",
    label: "Propose",
    description: "Also suggests changes for a person to accept. It suits an AI client.",
  },
  { value: "full", label: "Full", description: "Does whatever you can do in this cabinet." },
] as const;

export function NewApiKeyButton({ origin }: { origin: string }) {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button leftSection={<IconPlus size={15} />} onClick={open}>
        New API key
      </Button>
      <Modal opened={opened} onClose={close} title="New API key" size={500} closeOnClickOutside={false}>
        <ApiKeyForm origin={origin} onClose={close} />
      </Modal>
    </>
  );
}

function ApiKeyForm({ origin, onClose }: { origin: string; onClose(): void }) {
  const refresh = useRefresh();
  const [name, setName] = useState("");
  const [scope, setScope] = useState<KeyScope>("read");
  const create = useMutation(
    useTRPC().apiKeys.create.mutationOptions({ ...refresh(), gcTime: 0, meta: { silent: true } }),
  );

  if (create.data) {
    return (
      <Stack>
        <Text size="sm">Copy it now. Portico keeps only its hash, and can&apos;t show it again.</Text>
        <CopyField label="Your key" value={create.data.key} />
        {scope === "propose" && <McpSetup origin={origin} apiKey={create.data.key} />}
        <Button ml="auto" onClick={onClose}>
          Done
        </Button>
      </Stack>
    );
  }
  return (
    <DialogForm
      mutation={create}
      submitLabel="Make the key"
      onSubmit={() => create.mutate({ name, scope })}
      onCancel={onClose}
    >
      <TextInput
        label="Name"
        placeholder="What will use it"
        required
        withAsterisk={false}
        maxLength={100}
        data-autofocus
        value={name}
        onChange={(event) => setName(event.currentTarget.value)}
      />
      <Choices label="Scope" options={scopes} value={scope} onChange={setScope} />
    </DialogForm>
  );
}
