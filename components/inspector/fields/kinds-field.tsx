import { Text } from "@mantine/core";
import { IconTrash } from "@tabler/icons-react";
import { useState } from "react";
import { ContractIcon } from "@/components/canvas/icons";
import { isObject, type Value } from "@/server/expressions/value";
import { itemGroup } from "@/server/graph/walk-fields";
import { Disclosure, EditButton, ItemCard } from "../controls";
import { FieldFrame } from "../field-frame";
import { type FieldProps, useForm } from "../form/context";
import { useOpened } from "../form/use-opened";
import { ProblemList } from "../problem-list";
import { KindMenu } from "./kind-menu";
import type { WithItemForm } from "./list-field";
import { itemsOf, textOf, unlessEmpty } from "./stored";

type KindsFieldProps = FieldProps<"list"> & WithItemForm;

const nameOf = (item: Value) => (isObject(item) ? textOf(item.name) : "");

/** A list whose items come in kinds, such as an agent's tools. The kind is chosen once, from a menu. */
export function KindsField(props: KindsFieldProps) {
  const { placed, field } = props;
  const { set } = useForm();
  // Items have no ids, so after a removal each card starts afresh.
  const [{ removals, added }, setChanges] = useState({ removals: 0, added: -1 });
  const items = itemsOf(placed.value);
  const order = items.map((_, index) => index);

  function add(kind: string, name: string) {
    setChanges({ removals, added: items.length });
    set(placed.path, [...items, { kind, name }], [...order, null]);
  }

  function remove(index: number) {
    setChanges({ removals: removals + 1, added: -1 });
    set(placed.path, unlessEmpty(items.toSpliced(index, 1)), order.toSpliced(index, 1));
  }

  return (
    <FieldFrame placed={placed}>
      {items.map((item, index) => (
        <KindCard
          key={`${removals}.${index}`}
          {...props}
          item={item}
          index={index}
          isNew={index === added}
          onRemove={() => remove(index)}
        />
      ))}
      <KindMenu
        label={`Add ${field.itemLabel.toLowerCase()}`}
        kinds={field.kinds ?? []}
        taken={items.map(nameOf)}
        onAdd={add}
      />
    </FieldFrame>
  );
}

interface KindCardProps extends KindsFieldProps {
  item: Value;
  index: number;
  isNew: boolean;
  onRemove(): void;
}

function KindCard({ placed, field, Fields, item, index, isNew, onRemove }: KindCardProps) {
  const { contracts, problems } = useForm();
  const path = `${placed.path}.${index}`;
  const [open, setOpen] = useOpened([path], isNew);
  const group = itemGroup(contracts, placed, item, index);
  const kind = field.kinds?.find((each) => each.kind === group?.values.kind);

  const title = (
    <Disclosure open={open} onToggle={setOpen}>
      <ContractIcon name={kind?.icon ?? "alert-triangle"} size={16} />
      {kind?.title ?? field.itemLabel}
      {nameOf(item) !== kind?.kind && (
        <Text span size="sm" lh="inherit" fw={400} c="dimmed" truncate>
          {nameOf(item)}
        </Text>
      )}
    </Disclosure>
  );

  return (
    <ItemCard
      label={`${field.itemLabel} ${index + 1}`}
      path={path}
      title={title}
      isNew={isNew}
      actions={
        <EditButton label={`Remove ${field.itemLabel.toLowerCase()}`} icon={IconTrash} onClick={onRemove} />
      }
    >
      {open && (
        <>
          <ProblemList problems={problems.filter((problem) => problem.field === path)} />
          {group && <Fields group={group} without={kind && "kind"} />}
        </>
      )}
    </ItemCard>
  );
}
