import { Button, Group, Modal, Text } from "@mantine/core";
import { useState } from "react";
import { ModelForm } from "@/components/agents/model-form";

interface AskForModelProps {
  template: string;
  /** Called with a model connected, or with that left for later. */
  onGoOn(): void;
  onClose(): void;
}

export function AskForModel({ template, onGoOn, onClose }: AskForModelProps) {
  const [isConnecting, setConnecting] = useState(false);
  if (isConnecting) return <ModelForm onSaved={onGoOn} onClose={onClose} />;
  return (
    <Modal opened onClose={onClose} title={`${template} needs a model`}>
      <Text size="sm">
        Its agents use your own account with OpenAI, Anthropic or Google, or any OpenAI-compatible server. You
        connect it once, for all of this cabinet&apos;s pipelines.
      </Text>
      <Group justify="flex-end" gap="xs" mt="lg">
        <Button
          variant="default"
          onClick={() => {
            onGoOn();
            onClose();
          }}
        >
          Look at it first
        </Button>
        <Button data-autofocus onClick={() => setConnecting(true)}>
          Connect a model
        </Button>
      </Group>
    </Modal>
  );
}
