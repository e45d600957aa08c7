"use client";

import { Button, Group, TextInput } from "@mantine/core";
import { modals } from "@mantine/modals";
import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { messageOf, useTRPC } from "@/components/api/trpc";

export function RenameForm(pipeline: { id: string; name: string }) {
  const trpc = useTRPC();
  const router = useRouter();
  const [name, setName] = useState(pipeline.name);
  const rename = useMutation(
    trpc.pipelines.rename.mutationOptions({
      meta: { silent: true },
      onSuccess() {
        modals.closeAll();
        router.refresh();
      },
    }),
  );

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        rename.mutate({ id: pipeline.id, name });
      }}
    >
      <TextInput
        label="Name"
        value={name}
        maxLength={200}
        error={rename.error && messageOf(rename.error)}
        onChange={(event) => setName(event.currentTarget.value)}
        onFocus={(event) => event.currentTarget.select()}
        data-autofocus
      />
      <Group justify="flex-end" gap="xs" mt="lg">
        <Button variant="default" onClick={modals.closeAll}>
          Cancel
        </Button>
        <Button type="submit" loading={rename.isPending} disabled={name.trim() === ""}>
          Rename
        </Button>
      </Group>
    </form>
  );
}
