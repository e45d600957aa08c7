import { Text } from "@mantine/core";
import { IconTrash } from "@tabler/icons-react";
import { useState } from "react";
import { ContractIcon } from "@/components/canvas/icons";
import { isObject, type Value } from "@/server/expressions/value";
import { itemGroup, type PlacedField } from "@/server/graph/walk-fields";
import { Disclosure, EditButton, ItemCard } from "../controls";
import { FieldFrame } from "../field-frame";
import { useForm } from "../form/context";
import { isWithin } from "../form/paths";
import { useOpened } from "../form/use-opened";
import { ProblemList } from "../problem-list";
import { KindMenu } from "./kind-menu";
import type { WithItemForm } from "./list-field";
import { ReceiverAddress } from "./receiver-address";
import { itemsOf, textOf, unlessEmpty } from "./stored";

const idOf = (entry: Value) => (isObject(entry) ? textOf(entry.id) : "");

export function ReceiversField({ placed, Fields }: { placed: PlacedField } & WithItemForm) {
  const { set, contracts } = useForm();
  const [added, setAdded] = useState<string>();
  const entries = itemsOf(placed.value);

  function add(kind: string, id: string) {
    setAdded(id);
    set(placed.path, [...entries, { id, kind, config: {} }]);
  }

  return (
    <FieldFrame placed={placed}>
      {entries.map((entry, index) => (
        <ReceiverCard
          key={idOf(entry) || index}
          list={placed}
          entry={entry}
          index={index}
          startsOpen={entries.length === 1 || idOf(entry) === added}
          Fields={Fields}
          onRemove={() => set(placed.path, unlessEmpty(entries.toSpliced(index, 1)))}
        />
      ))}
      <KindMenu label="Add receiver" kinds={contracts.receivers} taken={entries.map(idOf)} onAdd={add} />
    </FieldFrame>
  );
}

interface ReceiverCardProps extends WithItemForm {
  list: PlacedField;
  entry: Value;
  index: number;
  startsOpen: boolean;
  onRemove(): void;
}

function ReceiverCard({ list, entry, index, startsOpen, Fields, onRemove }: ReceiverCardProps) {
  const { contracts, receivers, problems } = useForm();
  const path = `${list.path}.${index}`;
  const [open, setOpen] = useOpened([path], startsOpen);
  const id = idOf(entry);
  const group = itemGroup(contracts, list, entry, index);
  const contract = group?.receiver?.contract;
  const name = contract?.title ?? "Unknown receiver";
  const own = problems.filter(({ field }) => isWithin(field, path) && !field?.startsWith(`${path}.config.`));

  const title = (
    <Disclosure open={open} onToggle={setOpen}>
      <ContractIcon name={contract?.icon ?? "alert-triangle"} size={16} />
      {name}
      {id !== contract?.kind && (
        <Text span size="sm" lh="inherit" fw={400} c="dimmed" truncate>
          {id}
        </Text>
      )}
    </Disclosure>
  );

  return (
    <ItemCard
      label={`${name} receiver`}
      path={path}
      title={title}
      actions={<EditButton label="Remove receiver" icon={IconTrash} onClick={onRemove} />}
    >
      {open && (
        <>
          <ProblemList problems={own} />
          {group && contract?.hasUrl && (
            <ReceiverAddress url={receivers.find((saved) => saved.id === id)?.url} group={group} />
          )}
          {group && <Fields group={group} />}
        </>
      )}
    </ItemCard>
  );
}
