"use client";

import { Button, Group, Modal, PasswordInput, Select, Stack, TextInput } from "@mantine/core";
import { isNotEmpty, useForm } from "@mantine/form";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { refusalOf, useTRPC, useTRPCClient } from "@/components/api/trpc";
import { ErrorNotice } from "@/components/ui/error-notice";
import { kinds, type Credential } from "./kinds";

interface CredentialFormProps {
  opened: boolean;
  onClose(): void;
  onSaved?(credential: Credential): void;
  /** The one to change. Without it, a new one is made. */
  credential?: Credential;
  /** What a new one begins with. */
  origin?: string;
  kind?: Credential["kind"];
}

export function CredentialForm(props: CredentialFormProps) {
  return (
    <Modal
      opened={props.opened}
      onClose={props.onClose}
      title={props.credential ? "Edit credential" : "New credential"}
    >
      <Fields {...props} />
    </Modal>
  );
}

function Fields({ credential, origin = "", kind = "bearer", onClose, onSaved }: CredentialFormProps) {
  const trpc = useTRPC();
  const { credentials } = useTRPCClient();
  const queries = useQueryClient();
  const form = useForm({
    initialValues: { name: "", kind, origin, username: "", parameter: "", secret: "", ...credential },
    validate: { name: isNotEmpty("Give it a name to pick it by.") },
  });

  const save = useMutation({
    mutationFn: () =>
      credential
        ? credentials.update.mutate({ ...form.values, id: credential.id })
        : credentials.create.mutate(form.values),
    async onSuccess(saved) {
      await queries.invalidateQueries(trpc.credentials.pathFilter());
      await queries.invalidateQueries(trpc.pipelines.references.pathFilter());
      onSaved?.(saved);
      onClose();
    },
    onError(error) {
      for (const { field, message, fix } of refusalOf(error)?.problems ?? []) {
        if (field) form.setFieldError(field, `${message} ${fix}`);
      }
    },
  });

  const chosen = form.values.kind;
  const submit = form.onSubmit(() => save.mutate());
  return (
    <form
      onSubmit={(event) => {
        // React carries events through the modal's portal, to any form that opened it.
        event.stopPropagation();
        submit(event);
      }}
    >
      <Stack gap="sm">
        <TextInput
          label="Name"
          placeholder="Orders API"
          maxLength={200}
          data-autofocus
          {...form.getInputProps("name")}
        />
        <Select
          label="Kind"
          description={kinds[chosen].help}
          data={Object.entries(kinds).map(([value, { title }]) => ({ value, label: title }))}
          allowDeselect={false}
          readOnly={credential !== undefined}
          {...form.getInputProps("kind")}
        />
        {chosen !== "url" && (
          <TextInput
            label="Origin"
            description="The secret is sent there, and nowhere else."
            placeholder="https://api.example.com"
            {...form.getInputProps("origin")}
          />
        )}
        {chosen === "basic" && (
          <TextInput label="Username" autoComplete="off" {...form.getInputProps("username")} />
        )}
        {chosen === "header" && (
          <TextInput label="Header name" placeholder="X-API-Key" {...form.getInputProps("parameter")} />
        )}
        {chosen === "query" && (
          <TextInput label="Parameter name" placeholder="api_key" {...form.getInputProps("parameter")} />
        )}
        <PasswordInput
          label={kinds[chosen].secret}
          description={
            credential ? "A new one reaches live runs at once." : "Once saved, it is never shown again."
          }
          placeholder={credential && "•••••• saved — type to replace"}
          autoComplete="new-password"
          {...form.getInputProps("secret")}
        />
        {!refusalOf(save.error)?.problems && <ErrorNotice error={save.error} />}
      </Stack>
      <Group justify="flex-end" gap="xs" mt="lg">
        <Button variant="default" onClick={onClose}>
          Cancel
        </Button>
        <Button type="submit" loading={save.isPending}>
          Save credential
        </Button>
      </Group>
    </form>
  );
}
