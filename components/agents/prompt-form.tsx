"use client";

import { Modal, Textarea, TextInput } from "@mantine/core";
import { isNotEmpty, useForm } from "@mantine/form";
import { useMutation } from "@tanstack/react-query";
import { useTRPCClient } from "@/components/api/trpc";
import { DialogForm } from "@/components/ui/dialog-form";
import { MAX_PROMPT_LENGTH, type Prompt } from "@/server/graph/prompts";
import { useRefreshAgents } from "./use-refresh";

type PromptFormProps = ({ kind: "role"; privateTo?: string } | { kind: "mission"; pipelineId: string }) & {
  /** The one to change. Without it, a new one is made. */
  prompt?: Prompt;
  onSaved?(prompt: Prompt): void;
  onClose(): void;
};

const wording = {
  role: {
    label: "Who the agent is",
    name: "Support assistant",
    text: "You work in support at a bicycle shop. You are friendly and brief, answer in the customer's language, and never promise what you can't check.",
    reach: "Every pipeline in the cabinet can use it.",
  },
  mission: {
    label: "What it must do",
    name: "Answer order questions",
    text: "Answer the customer's question about their order. If you need the order number, ask for it. If you don't know, say so.",
    reach: "It is kept with this pipeline.",
  },
};

export function PromptForm(props: PromptFormProps) {
  const { kind, prompt, onSaved, onClose } = props;
  const { roles, missions } = useTRPCClient();
  const refresh = useRefreshAgents();
  const form = useForm({
    initialValues: { name: prompt?.name ?? "", text: prompt?.text ?? "" },
    validate: {
      name: isNotEmpty("Give it a name to pick it by."),
      text: isNotEmpty("Write at least a sentence."),
    },
  });

  function send(): Promise<Prompt> {
    if (prompt) return (kind === "role" ? roles : missions).update.mutate({ ...form.values, id: prompt.id });
    if (props.kind === "role") return roles.create.mutate({ ...form.values, privateTo: props.privateTo });
    return missions.create.mutate({ ...form.values, pipeline: props.pipelineId });
  }

  const save = useMutation({
    mutationFn: send,
    meta: { silent: true },
    async onSuccess(saved) {
      await refresh();
      onSaved?.(saved);
      onClose();
    },
  });
  const submit = () => form.validate().hasErrors || save.mutate();

  const words = wording[kind];
  const reach =
    props.kind === "role" && props.privateTo ? "It is private to its closed canvas." : words.reach;
  return (
    // A stray click or key must not throw away a long text.
    <Modal
      opened
      size="xl"
      title={`${prompt ? "Edit" : "New"} ${kind}`}
      closeOnClickOutside={!form.isDirty()}
      closeOnEscape={!form.isDirty()}
      onClose={onClose}
    >
      <DialogForm mutation={save} submitLabel={`Save ${kind}`} onSubmit={submit} onCancel={onClose}>
        <TextInput
          label="Name"
          placeholder={words.name}
          maxLength={200}
          data-autofocus={!prompt || undefined}
          {...form.getInputProps("name")}
        />
        <Textarea
          label={words.label}
          description={`${reach} A change reaches live runs when the pipeline is next published.`}
          placeholder={words.text}
          autosize
          minRows={9}
          maxRows={20}
          maxLength={MAX_PROMPT_LENGTH}
          data-autofocus={prompt ? true : undefined}
          onKeyDown={(event) => event.key === "Enter" && (event.metaKey || event.ctrlKey) && submit()}
          {...form.getInputProps("text")}
        />
      </DialogForm>
    </Modal>
  );
}
