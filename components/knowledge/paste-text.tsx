import { Modal, Textarea, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPC } from "@/components/api/trpc";
import { DialogForm } from "@/components/ui/dialog-form";
import { useRefreshKnowledge } from "./use-refresh";

export function PasteText({ baseId, onClose }: { baseId: string; onClose(): void }) {
  const [name, setName] = useState("");
  const [text, setText] = useState("");
  const refresh = useRefreshKnowledge();
  const add = useMutation(
    useTRPC().knowledgeBases.addText.mutationOptions({
      meta: { silent: true },
      onSuccess: () => refresh().then(onClose),
    }),
  );
  return (
    <Modal opened onClose={onClose} title="Paste text" size={620} closeOnClickOutside={text === ""}>
      <DialogForm
        mutation={add}
        submitLabel="Add text"
        disabled={name.trim() === "" || text.trim() === ""}
        onSubmit={() => add.mutate({ id: baseId, name, text })}
        onCancel={onClose}
      >
        <TextInput
          label="Title"
          description="It replaces a file of the same name."
          placeholder="Opening hours"
          maxLength={200}
          data-autofocus
          value={name}
          onChange={(event) => setName(event.currentTarget.value)}
        />
        <Textarea
          label="Text"
          description="A line that starts with # is a heading, and begins a new passage."
          rows={14}
          value={text}
          onChange={(event) => setText(event.currentTarget.value)}
        />
      </DialogForm>
    </Modal>
  );
}
