"use client";

import { Anchor, Input, Modal, PasswordInput, SegmentedControl, TextInput } from "@mantine/core";
import { isNotEmpty, useForm } from "@mantine/form";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { refusalOf, useTRPCClient } from "@/components/api/trpc";
import { DialogForm } from "@/components/ui/dialog-form";
import type { Outputs } from "@/server/api/trpc/router";
import { providerNames, providers } from "@/server/graph/providers";
import { ConnectionTest } from "./connection-test";
import { ModelPicker } from "./model-picker";
import { useRefreshAgents } from "./use-refresh";

export type Model = Outputs["models"]["create"];

interface ModelFormProps {
  /** The one to change. Without it, a new one is made. */
  model?: Model;
  onSaved?(model: Model): void;
  onClose(): void;
}

const providerChoices = providerNames.map((value) => ({ value, label: providers[value].title }));

export function ModelForm({ model: stored, onSaved, onClose }: ModelFormProps) {
  const { models } = useTRPCClient();
  const refresh = useRefreshAgents();
  const { name = "", provider = "openai", model = "" } = stored ?? {};
  const baseUrl = stored && stored.baseUrl !== providers[provider].baseUrl ? stored.baseUrl : "";
  const form = useForm({
    initialValues: { name, provider, model, baseUrl, apiKey: "" },
    validate: { model: isNotEmpty("Choose one, or type its name.") },
  });
  const [hasOwnAddress, setOwnAddress] = useState(baseUrl !== "");
  const [dropsKey, setDropsKey] = useState(false);

  const { values } = form;
  const chosen = providers[values.provider];
  const showsAddress = hasOwnAddress || !chosen.baseUrl;
  const hasKey = stored?.apiKey !== undefined && !dropsKey;
  const access = {
    id: stored?.id,
    provider: values.provider,
    baseUrl: values.baseUrl,
    apiKey: values.apiKey || (dropsKey ? null : undefined),
  };

  function showProblems(error: unknown): void {
    for (const { field, message, fix } of refusalOf(error)?.problems ?? []) {
      if (field) form.setFieldError(field, `${message} ${fix}`);
    }
  }

  const save = useMutation({
    mutationFn() {
      const fields = { ...access, model: values.model, name: values.name.trim() || values.model };
      return stored ? models.update.mutate({ ...fields, id: stored.id }) : models.create.mutate(fields);
    },
    async onSuccess(saved) {
      await refresh();
      onSaved?.(saved);
      onClose();
    },
    onError: showProblems,
  });

  return (
    <Modal
      opened
      size={520}
      title={stored ? "Edit model" : "Connect a model"}
      closeOnClickOutside={!form.isDirty()}
      onClose={onClose}
    >
      <DialogForm
        mutation={{
          isPending: save.isPending,
          error: refusalOf(save.error)?.problems ? undefined : save.error,
        }}
        submitLabel="Save model"
        onSubmit={() => form.validate().hasErrors || save.mutate()}
        onCancel={onClose}
      >
        <Input.Wrapper
          label="Provider"
          labelElement="div"
          inputWrapperOrder={["label", "input", "description"]}
          description={
            !showsAddress && <Aside onClick={() => setOwnAddress(true)}>Reach it through a gateway</Aside>
          }
        >
          <SegmentedControl
            aria-label="Provider"
            fullWidth
            my={4}
            data={providerChoices}
            value={values.provider}
            onChange={(other) => {
              form.setValues({ provider: other, baseUrl: other === provider ? baseUrl : "" });
              form.clearErrors();
            }}
          />
        </Input.Wrapper>
        {showsAddress && (
          <TextInput
            label="Base URL"
            description={
              chosen.baseUrl
                ? "A gateway in front of the provider."
                : "Ollama, OpenRouter, Groq, vLLM, or any server with OpenAI's chat API."
            }
            placeholder={chosen.baseUrl ?? "https://openrouter.ai/api/v1"}
            autoComplete="off"
            {...form.getInputProps("baseUrl")}
          />
        )}
        <PasswordInput
          label="API key"
          description={
            <>
              {hasKey ? "A new one reaches live runs at once. " : "Once saved, it is never shown again. "}
              {!chosen.baseUrl && !hasKey && "Leave it empty if the server needs none."}
              {!chosen.baseUrl && hasKey && <Aside onClick={() => setDropsKey(true)}>Delete the key</Aside>}
            </>
          }
          placeholder={hasKey ? "•••••• saved — type to replace" : undefined}
          autoComplete="new-password"
          data-autofocus
          {...form.getInputProps("apiKey")}
        />
        <ModelPicker access={access} {...form.getInputProps("model")} />
        <TextInput
          label="Name"
          description="What builders pick it by."
          placeholder={values.model || "The same as the model"}
          maxLength={200}
          autoComplete="off"
          {...form.getInputProps("name")}
        />
        <ConnectionTest
          connection={{ ...access, model: values.model }}
          isReady={() => !form.validate().hasErrors}
          onError={showProblems}
        />
      </DialogForm>
    </Modal>
  );
}

function Aside({ onClick, children }: { onClick(): void; children: string }) {
  return (
    <Anchor component="button" type="button" inherit onClick={onClick}>
      {children}
    </Anchor>
  );
}
