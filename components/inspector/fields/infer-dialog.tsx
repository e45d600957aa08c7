import { Button, Checkbox, Group, Modal, Stack } from "@mantine/core";
import { useMemo, useState } from "react";
import { JsonInput } from "@/components/values/json-input";
import { readJson } from "@/components/values/read-json";
import { stringifyJson } from "@/server/expressions/json";
import { inferShape } from "@/server/expressions/shape";
import type { Value } from "@/server/expressions/value";
import { widenShape } from "@/server/graph/loosen-shape";
import { asSchema, withExample } from "./schema-edits";

interface InferDialogProps {
  current: Value | undefined;
  /** A receiver's shape, whose example Run test starts from. */
  ofPayload: boolean;
  /** The payload that this receiver last took. */
  received: Value | undefined;
  onInfer(shape: Value): void;
  onClose(): void;
}

export function InferDialog({ current, ofPayload, received, onInfer, onClose }: InferDialogProps) {
  const [text, setText] = useState("");
  const [keeps, setKeeps] = useState(ofPayload);
  const { value: sample } = useMemo(() => readJson(text), [text]);
  const canWiden = ofPayload && asSchema(current).type !== undefined;

  function finish(shapeFor: (sample: Value) => Value) {
    if (sample === undefined) return;
    const shape = asSchema(shapeFor(sample));
    onInfer(keeps ? withExample(shape, sample) : shape);
  }

  return (
    <Modal opened title="Infer the shape from a sample" size="lg" onClose={onClose}>
      <Stack>
        <JsonInput
          label="Sample"
          description={
            canWiden
              ? "Widen the shape to take this payload as well, or replace it with this one's."
              : "Each field in it becomes required. Afterwards, untick those that may be absent."
          }
          placeholder='Paste JSON, such as { "id": 7, "email": "buyer@example.com" }'
          minRows={10}
          value={text}
          onChange={setText}
        />
        {ofPayload && (
          <Checkbox
            label="Keep the sample for Run test"
            description="Its values are then in the pipeline, and in its exports. A very large one isn't kept."
            checked={keeps}
            onChange={(event) => setKeeps(event.currentTarget.checked)}
          />
        )}
        <Group gap="xs">
          {received !== undefined && (
            <Button variant="light" onClick={() => setText(stringifyJson(received, 2))}>
              Use the last payload
            </Button>
          )}
          <Button ml="auto" variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button
            variant={canWiden ? "default" : "filled"}
            disabled={sample === undefined}
            onClick={() => finish(inferShape)}
          >
            {canWiden ? "Replace shape" : "Infer shape"}
          </Button>
          {canWiden && (
            <Button
              disabled={sample === undefined}
              onClick={() => finish((each) => widenShape(asSchema(current), each))}
            >
              Widen shape
            </Button>
          )}
        </Group>
      </Stack>
    </Modal>
  );
}
