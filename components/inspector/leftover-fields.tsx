import { Button, Group } from "@mantine/core";
import { summarise } from "@/components/values/summarise";
import type { FieldGroup, PlacedField } from "@/server/graph/walk-fields";
import { useForm } from "./form/context";
import { withField } from "./form/paths";
import { ProblemList, type Remark } from "./problem-list";

/** A drifted config may hold a field that its contract no longer has. It stays until the person removes it. */
export function UnknownField({ group, name }: { group: FieldGroup; name: string }) {
  const { set } = useForm();
  const message = `\`${name}\` isn't a field here. It holds \`${summarise(group.values[name] ?? null)}\`.`;
  return (
    <Leftover
      path={group.prefix + name}
      name={name}
      problems={[{ severity: "warning", message, fix: "Remove it to save other changes." }]}
      onRemove={() => set(group.prefix.slice(0, -1), withField(group.values, name, undefined))}
    />
  );
}

/** A field that another's value hides keeps what was typed, so that switching back loses nothing. */
export function IgnoredField({ placed: { path, field } }: { placed: PlacedField }) {
  const { set, problems } = useForm();
  const own = problems.filter((problem) => problem.field === path);
  if (own.length === 0) return null;
  const remove = () => set(path, field.kind === "secret" ? null : undefined);
  return <Leftover path={path} name={field.label} problems={own} onRemove={remove} />;
}

interface LeftoverProps {
  path: string;
  name: string;
  problems: Remark[];
  onRemove(): void;
}

function Leftover({ path, name, problems, onRemove }: LeftoverProps) {
  return (
    <Group data-field={path} justify="space-between" wrap="nowrap">
      <ProblemList problems={problems} />
      {!useForm().readOnly && (
        <Button
          aria-label={`Remove ${name}`}
          flex="none"
          variant="default"
          size="compact-xs"
          onClick={onRemove}
        >
          Remove
        </Button>
      )}
    </Group>
  );
}
