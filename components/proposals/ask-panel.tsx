"use client";

import { Button, Group, ScrollArea, Select, Stack, Text, Textarea } from "@mantine/core";
import { getHotkeyHandler, useLocalStorage, useSessionStorage } from "@mantine/hooks";
import { IconSparkles } from "@tabler/icons-react";
import { useSession } from "@/components/editor/session";
import { EmptyState } from "@/components/ui/empty-state";
import { ErrorNotice } from "@/components/ui/error-notice";
import { LinkButton } from "@/components/ui/link-button";
import { Progress } from "./progress";
import { useChangeRequest } from "./use-change-request";

export const ASK_PANEL = "ask";

export function AskPanel() {
  const { pipeline, references } = useSession();
  const [text, setText] = useSessionStorage({ key: `portico-ask-${pipeline.id}`, defaultValue: "" });
  const [preferred, setPreferred] = useLocalStorage({ key: "portico-ask-model", defaultValue: "" });
  const { request, ask, stop } = useChangeRequest(() => setText(""));

  const models = references.model ?? [];
  const model = models.find(({ id }) => id === preferred) ?? models[0];
  if (!model) {
    return (
      <EmptyState
        icon={<IconSparkles />}
        title="Connect a model first"
        action={<LinkButton href="/models">Open Models</LinkButton>}
      >
        Then describe a change in words, and the model proposes it for you to review.
      </EmptyState>
    );
  }

  const isWorking = request?.status === "working";
  const canAsk = !isWorking && !ask.isPending && text.trim() !== "";
  const submit = () => canAsk && ask.mutate({ model: model.id, text });
  return (
    <ScrollArea scrollbars="y">
      <Stack gap="sm" px={14} pb="md" pt={4}>
        <Textarea
          aria-label="What should change?"
          placeholder="Send orders above 500 to a person for approval, and answer 202 meanwhile."
          autosize
          minRows={4}
          maxRows={14}
          maxLength={5000}
          autoFocus
          readOnly={isWorking}
          value={isWorking ? request.text : text}
          onChange={(event) => setText(event.currentTarget.value)}
          onKeyDown={getHotkeyHandler([["mod+Enter", submit]])}
        />
        <Group gap="xs" wrap="nowrap">
          <Select
            aria-label="Model"
            flex={1}
            data={models.map(({ id, name }) => ({ value: id, label: name }))}
            allowDeselect={false}
            disabled={isWorking}
            value={model.id}
            onChange={(id) => id && setPreferred(id)}
          />
          {isWorking ? (
            <Button
              variant="default"
              loading={stop.isPending}
              onClick={() => stop.mutate({ id: request.id })}
            >
              Stop
            </Button>
          ) : (
            <Button
              leftSection={<IconSparkles size={16} />}
              disabled={text.trim() === ""}
              loading={ask.isPending}
              onClick={submit}
            >
              Propose it
            </Button>
          )}
        </Group>
        <Text size="xs" c="dimmed">
          The model reads this cabinet&apos;s pipelines and runs, and no secret. Nothing changes until you
          accept.
        </Text>
        <ErrorNotice error={ask.error} />
        {request && <Progress request={request} />}
      </Stack>
    </ScrollArea>
  );
}
