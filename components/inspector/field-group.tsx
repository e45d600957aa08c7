import { Badge } from "@mantine/core";
import { isIgnored } from "@/server/graph/rules/no-effect";
import { type FieldGroup, place, type PlacedField } from "@/server/graph/walk-fields";
import { isExcluded } from "@/server/graph/write-check";
import { Disclosure } from "./controls";

import { BooleanField } from "./fields/boolean-field";
import { ChoiceField } from "./fields/choice-field";
import { ConditionField } from "./fields/condition-field";
import { ExpressionField } from "./fields/expression-field";
import { KeyField } from "./fields/key-field";
import { KindsField } from "./fields/kinds-field";
import { ListField } from "./fields/list-field";
import { NumberField } from "./fields/number-field";
import { ReceiversField } from "./fields/receivers-field";
import { ReferenceField } from "./fields/reference-field";
import { SecretField } from "./fields/secret-field";
import { ShapeField } from "./fields/shape-field";
import { StringsField } from "./fields/strings-field";
import { TemplateField } from "./fields/template-field";
import { TextField } from "./fields/text-field";
import { useOpened } from "./form/use-opened";
import { IgnoredField, UnknownField } from "./leftover-fields";

/** The form for one object of fields: a node's config, an item of a list, or a receiver's config. */
export function GroupFields({ group, without }: { group: FieldGroup; without?: string }) {
  const all = Object.entries(group.fields).map(([name, field]) => place(group, name, field));
  const shown = all
    .filter((placed) => placed.applies && placed.name !== without)
    .filter((placed) => placed.value !== undefined || !isExcluded(placed));
  const advanced = shown.filter(({ field }) => field.advanced);
  const unknown = Object.keys(group.values).filter((name) => !Object.hasOwn(group.fields, name));

  return (
    <>
      {unknown.map((name) => (
        <UnknownField key={name} group={group} name={name} />
      ))}
      {all.map((placed) => {
        if (isIgnored(placed)) return <IgnoredField key={placed.name} placed={placed} />;
        return (
          shown.includes(placed) && !placed.field.advanced && <AnyField key={placed.name} placed={placed} />
        );
      })}
      {advanced.length > 0 && <MoreOptions fields={advanced} />}
    </>
  );
}

function AnyField({ placed }: { placed: PlacedField }) {
  const { field } = placed;
  switch (field.kind) {
    case "text":
      return <TextField placed={placed} field={field} />;
    case "number":
      return <NumberField placed={placed} field={field} />;
    case "boolean":
      return <BooleanField placed={placed} field={field} />;
    case "choice":
      return <ChoiceField placed={placed} field={field} />;
    case "strings":
      return <StringsField placed={placed} field={field} />;
    case "template":
      return <TemplateField placed={placed} field={field} />;
    case "expression":
      return <ExpressionField placed={placed} field={field} />;
    case "condition":
      return <ConditionField placed={placed} field={field} />;
    case "key":
      return <KeyField placed={placed} field={field} />;
    case "secret":
      return <SecretField placed={placed} field={field} />;
    case "reference":
      return <ReferenceField placed={placed} field={field} />;
    case "shape":
      return <ShapeField placed={placed} field={field} />;
    case "list":
      if (field.kinds) return <KindsField placed={placed} field={field} Fields={GroupFields} />;
      return <ListField placed={placed} field={field} Fields={GroupFields} />;
    case "receivers":
      return <ReceiversField placed={placed} Fields={GroupFields} />;
  }
}

function MoreOptions({ fields }: { fields: PlacedField[] }) {
  const [open, setOpen] = useOpened(fields.map(({ path }) => path));
  const changed = fields.filter(({ value, field }) => value !== undefined && value !== field.default).length;
  return (
    <>
      <Disclosure open={open} onToggle={setOpen}>
        More options
        {changed > 0 && (
          <Badge component="span" size="xs" variant="light" tt="none">
            {changed} set
          </Badge>
        )}
      </Disclosure>
      {open && fields.map((placed) => <AnyField key={placed.name} placed={placed} />)}
    </>
  );
}
