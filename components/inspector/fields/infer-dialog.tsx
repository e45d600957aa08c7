import { Button, Group, Modal } from "@mantine/core";
import { useMemo, useState } from "react";
import { JsonInput } from "@/components/values/json-input";
import { readJson } from "@/components/values/read-json";
import { stringifyJson } from "@/server/expressions/json";
import { inferShape } from "@/server/expressions/shape";
import type { Value } from "@/server/expressions/value";

interface InferDialogProps {
  /** The payload that this receiver last took. */
  received: Value | undefined;
  onInfer(shape: Value): void;
  onClose(): void;
}

export function InferDialog({ received, onInfer, onClose }: InferDialogProps) {
  const [text, setText] = useState("");
  const { value: sample } = useMemo(() => readJson(text), [text]);

  return (
    <Modal opened title="Infer the shape from a sample" size="lg" onClose={onClose}>
      <JsonInput
        label="Sample"
        description="Only its names and types are kept. Afterwards, untick the fields that may be absent."
        placeholder='Paste JSON, such as { "id": 7, "email": "buyer@example.com" }'
        minRows={10}
        value={text}
        onChange={setText}
      />
      <Group mt="md" gap="xs">
        {received !== undefined && (
          <Button variant="light" onClick={() => setText(stringifyJson(received, 2))}>
            Use the last payload received
          </Button>
        )}
        <Button ml="auto" variant="default" onClick={onClose}>
          Cancel
        </Button>
        <Button
          disabled={sample === undefined}
          onClick={() => sample !== undefined && onInfer(inferShape(sample))}
        >
          Infer shape
        </Button>
      </Group>
    </Modal>
  );
}
