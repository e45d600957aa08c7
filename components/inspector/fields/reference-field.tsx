import { Group, MultiSelect, Select } from "@mantine/core";
import { IconPencil } from "@tabler/icons-react";
import { useState } from "react";
import { PromptText } from "@/components/agents/prompt-text";
import { findReference, nounOf, type Named } from "@/server/graph/references";
import { misuseOf } from "@/server/graph/rules/credentials";
import { AddButton } from "../controls";
import { FieldFrame, useControl } from "../field-frame";
import { type FieldProps, useForm } from "../form/context";
import { creators, editors } from "./reference-creators";
import { itemsOf, textOf, unlessEmpty } from "./stored";

export function ReferenceField({ placed, field }: FieldProps<"reference">) {
  const { set, references, pipelineId } = useForm();
  const [creating, setCreating] = useState(false);
  // A new one is shown by name before the references have been loaded again.
  const [created, setCreated] = useState<Named[]>([]);
  const [editing, setEditing] = useState(false);
  const noun = nounOf(field.to);
  const Creator = creators[field.to];
  const Editor = editors[field.to];

  const chosen = field.multiple ? itemsOf(placed.value).map(textOf) : [textOf(placed.value)].filter(Boolean);
  const unfit = new Set(references.credential?.filter((each) => misuseOf(placed, each)).map(({ id }) => id));
  const offered = references[field.to]?.filter(({ id }) => chosen.includes(id) || !unfit.has(id)) ?? [];
  const names = new Map([...offered, ...created].map(({ id, name }) => [id, name]));
  // A missing one is shown only where it can be cleared. A required one is simply chosen anew.
  const isListed = field.multiple || !field.required;
  for (const id of chosen) if (isListed && !names.has(id)) names.set(id, `A missing ${noun}`);

  const choose = (ids: string[]) => set(placed.path, field.multiple ? unlessEmpty(ids) : ids[0]);
  const select = {
    ...useControl(placed),
    searchable: true,
    clearable: !field.required,
    data: [...names].map(([value, label]) => ({ value, label })),
    placeholder: field.placeholder ?? `Choose a ${noun}`,
    nothingFoundMessage:
      names.size > 0 ? "None has that name." : `There is no ${noun} for this yet. Create one first.`,
  };

  const known = findReference(references, field.to, textOf(placed.value));
  const tools = (
    <Group gap={10}>
      {Editor && known && (
        <AddButton
          h={22}
          aria-label={`Edit ${field.label.toLowerCase()}`}
          leftSection={<IconPencil size={13} />}
          onClick={() => setEditing(true)}
        >
          Edit
        </AddButton>
      )}
      {Creator && (
        <AddButton h={22} aria-label={`New ${noun}`} onClick={() => setCreating(true)}>
          New…
        </AddButton>
      )}
    </Group>
  );

  return (
    <FieldFrame placed={placed} tools={tools}>
      {field.multiple ? (
        <MultiSelect {...select} value={chosen} onChange={choose} />
      ) : (
        <Select
          {...select}
          allowDeselect={false}
          value={chosen.find((id) => names.has(id)) ?? null}
          onChange={(id) => choose(id ? [id] : [])}
        />
      )}
      {known?.text && <PromptText text={known.text} />}
      {editing && Editor && known && (
        <Editor
          id={known.id}
          pipelineId={pipelineId}
          references={references}
          onClose={() => setEditing(false)}
        />
      )}
      {creating && Creator && (
        <Creator
          pipelineId={pipelineId}
          placed={placed}
          onClose={() => setCreating(false)}
          onCreated={(named) => {
            setCreating(false);
            setCreated([...created, named]);
            choose(field.multiple ? [...chosen, named.id] : [named.id]);
          }}
        />
      )}
    </FieldFrame>
  );
}
