import { Button, Group, Modal, Stack, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import { DialogForm } from "@/components/ui/dialog-form";
import type { Named } from "@/server/graph/references";
import { AddFiles } from "./add-files";
import { FileList } from "./file-list";
import { useRefreshKnowledge } from "./use-refresh";

interface BaseFormProps {
  pipelineId: string;
  /** The one to rename. Without it, the form makes one. */
  base?: Named;
  onSaved(base: Named): void;
  onClose(): void;
}

function BaseForm({ pipelineId, base, onSaved, onClose }: BaseFormProps) {
  const [name, setName] = useState(base?.name ?? "");
  const { create, rename } = useTRPCClient().knowledgeBases;
  const refresh = useRefreshKnowledge();
  const save = useMutation({
    meta: { silent: true },
    mutationFn: () => (base ? rename.mutate({ id: base.id, name }) : create.mutate({ pipelineId, name })),
    onSuccess: (saved) => refresh().then(() => onSaved(saved)),
  });
  return (
    <DialogForm
      mutation={save}
      submitLabel={base ? "Rename" : "Create"}
      disabled={name.trim() === ""}
      onSubmit={save.mutate}
      onCancel={onClose}
    >
      <TextInput
        label="Name"
        description="Only this pipeline's agents can search it."
        placeholder="Help centre"
        maxLength={200}
        data-autofocus
        value={name}
        onChange={(event) => setName(event.currentTarget.value)}
      />
    </DialogForm>
  );
}

export function BaseDialog(props: BaseFormProps) {
  return (
    <Modal opened onClose={props.onClose} title={props.base ? "Rename knowledge base" : "New knowledge base"}>
      <BaseForm {...props} />
    </Modal>
  );
}

interface NewBaseProps {
  pipelineId: string;
  onCreated(base: Named): void;
  onClose(): void;
}

/** For the inspector: names a base and then fills it, without leaving the canvas. */
export function NewBase({ pipelineId, onCreated, onClose }: NewBaseProps) {
  const [base, setBase] = useState<Named>();
  const close = () => (base ? onCreated(base) : onClose());
  return (
    <Modal opened onClose={close} title={base ? `Add files to ${base.name}` : "New knowledge base"}>
      {base ? (
        <Stack gap="sm">
          <AddFiles baseId={base.id} />
          <FileList baseId={base.id} />
          <Group justify="flex-end">
            <Button onClick={close}>Done</Button>
          </Group>
        </Stack>
      ) : (
        <BaseForm pipelineId={pipelineId} onSaved={setBase} onClose={onClose} />
      )}
    </Modal>
  );
}
