import { Badge, Button, Group } from "@mantine/core";
import { IconPin } from "@tabler/icons-react";
import { useState } from "react";
import { JsonInput } from "@/components/values/json-input";
import { readJson } from "@/components/values/read-json";
import { ValueView } from "@/components/values/value-view";
import { stringifyJson } from "@/server/expressions/json";
import { placeholderOf } from "@/server/expressions/type-rules";

import type { Value } from "@/server/expressions/value";
import type { KeySpec, NodeContract } from "@/server/graph/contract";
import type { PipelineNode } from "@/server/graph/document";
import type { ProducedKey } from "@/server/graph/flow/produced-keys";
import { Disclosure } from "../controls";
import { Hint } from "../field-frame";
import { useForm } from "../form/context";
import { recordedValue } from "../form/last-run";
import classes from "../inspector.module.css";

/** Where the form keeps a sample that is being typed. No field can have this path. */
const TYPED_AT = ".sample";

interface SampleSectionProps {
  node: PipelineNode;
  contract: NodeContract;
  produced: ProducedKey[];
  onChange(node: PipelineNode): void;
}

export function SampleSection({ node, contract, produced, onChange }: SampleSectionProps) {
  const { lastRun, readOnly, texts, hold } = useForm();
  const { sample } = node;
  const typed = texts[TYPED_AT];
  const [open, setOpen] = useState(sample !== undefined || typed !== undefined);

  const catching = contract.outputs.filter(({ catches }) => catches).map(({ name }) => name);
  const isResult = (spec: KeySpec) => !spec.outputs?.some((name) => catching.includes(name));
  const output = produced.find(({ spec }) => isResult(spec));
  const recorded = output && lastRun && recordedValue(lastRun, node.id, output.key);
  if (!contract.produces.some(isResult)) return null;

  function pin(value: Value | undefined) {
    hold(TYPED_AT, undefined);
    onChange({ ...node, sample: value });
  }

  function startTyping() {
    const example = output ? placeholderOf(output.type) : null;
    hold(TYPED_AT, stringifyJson(sample ?? example, 2));
  }

  return (
    <section className={classes.extra} aria-label="Pinned sample">
      <Disclosure open={open} onToggle={setOpen}>
        Sample for simulations
        {sample !== undefined && (
          <Badge component="span" size="sm" leftSection={<IconPin size={11} />}>
            Pinned
          </Badge>
        )}
      </Disclosure>
      {open && (
        <>
          <Hint>
            A simulation skips this node.{" "}
            {output ? (
              <>
                <code>{output.key}</code> then takes the pinned sample, or else a placeholder.
              </>
            ) : (
              "Name the key that it produces to pin a sample for it."
            )}
          </Hint>
          {typed !== undefined && (
            <SampleInput text={typed} onType={(text) => hold(TYPED_AT, text)} onPin={pin} />
          )}
          {typed === undefined && sample !== undefined && (
            <ValueView label="Sample" value={sample} maxHeight={240} />
          )}
          {typed === undefined && !readOnly && (
            <Group gap={6}>
              {recorded !== undefined && (
                <Button size="xs" variant="light" onClick={() => pin(recorded)}>
                  Pin from the last run
                </Button>
              )}
              {output && (
                <Button size="xs" variant="default" onClick={startTyping}>
                  {sample === undefined ? "Type a sample" : "Edit"}
                </Button>
              )}
              {sample !== undefined && (
                <Button size="xs" variant="default" onClick={() => pin(undefined)}>
                  Unpin
                </Button>
              )}
            </Group>
          )}
        </>
      )}
    </section>
  );
}

interface SampleInputProps {
  text: string;
  /** With nothing, it gives up. */
  onType(text: string | undefined): void;
  onPin(sample: Value | undefined): void;
}

function SampleInput({ text, onType, onPin }: SampleInputProps) {
  const { value } = readJson(text);
  return (
    <>
      <JsonInput label="Sample" hideLabel value={text} onChange={onType} />
      <Group gap={6}>
        <Button size="xs" disabled={value === undefined} onClick={() => onPin(value)}>
          Pin
        </Button>
        <Button size="xs" variant="default" onClick={() => onType(undefined)}>
          Cancel
        </Button>
      </Group>
    </>
  );
}
