import { IconArrowDown, IconArrowUp, IconTrash } from "@tabler/icons-react";
import { type ComponentType, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { type FieldGroup, itemGroup } from "@/server/graph/walk-fields";
import { AddButton, EditButton, ItemCard } from "../controls";
import { FieldFrame, focusControl } from "../field-frame";
import type { Order } from "../form/apply-config";
import { type FieldProps, useForm } from "../form/context";
import { ProblemList } from "../problem-list";
import classes from "./fields.module.css";
import { itemsOf, unlessEmpty } from "./stored";

/** The form for one item. It is passed in, as that form may hold a list in its turn. */
export interface WithItemForm {
  Fields: ComponentType<{ group: FieldGroup; without?: string }>;
}

export function ListField({ placed, field, Fields }: FieldProps<"list"> & WithItemForm) {
  const { set, contracts, problems } = useForm();
  const cards = useRef<HTMLDivElement>(null);
  // Items have no ids, so after a change of order each card starts afresh.
  const [arrangement, setArrangement] = useState(0);
  const items = itemsOf(placed.value);
  const order: Order = items.map((_, index) => index);
  const noun = field.itemLabel.toLowerCase();

  function arrange(next: Order, focused?: number) {
    const arranged = next.map((index) => (index === null ? {} : (items[index] ?? null)));
    flushSync(() => {
      set(placed.path, unlessEmpty(arranged), next);
      if (!next.includes(null)) setArrangement(arrangement + 1);
    });
    const card = focused === undefined ? undefined : cards.current?.children[focused];
    card?.scrollIntoView({ block: "nearest" });
    focusControl(card);
  }

  const move = (from: number, to: number) => arrange(order.with(from, to).with(to, from), to);

  return (
    <FieldFrame placed={placed}>
      <div key={arrangement} ref={cards} className={classes.stack}>
        {items.map((item, index) => {
          const group = itemGroup(contracts, placed, item, index);
          const path = `${placed.path}.${index}`;
          const label = `${field.itemLabel} ${index + 1}`;
          const actions = (
            <>
              {items.length > 1 && (
                <>
                  <EditButton
                    label="Move up"
                    icon={IconArrowUp}
                    disabled={index === 0}
                    onClick={() => move(index, index - 1)}
                  />
                  <EditButton
                    label="Move down"
                    icon={IconArrowDown}
                    disabled={index === items.length - 1}
                    onClick={() => move(index, index + 1)}
                  />
                </>
              )}
              <EditButton
                label={`Remove ${noun}`}
                icon={IconTrash}
                onClick={() => arrange(order.toSpliced(index, 1))}
              />
            </>
          );
          return (
            <ItemCard key={index} label={label} path={path} title={label} actions={actions}>
              {group ? (
                <Fields group={group} />
              ) : (
                <ProblemList problems={problems.filter((problem) => problem.field === path)} />
              )}
            </ItemCard>
          );
        })}
      </div>
      <AddButton onClick={() => arrange([...order, null], items.length)}>Add {noun}</AddButton>
    </FieldFrame>
  );
}
