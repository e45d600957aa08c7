import { Button, Group, Paper, Text, TextInput } from "@mantine/core";
import { useClickOutside } from "@mantine/hooks";
import { IconLock } from "@tabler/icons-react";
import { useState } from "react";
import { destinationOf } from "@/server/graph/origin";
import { holdsSecret } from "@/server/graph/secret-marker";
import { siblingOf } from "@/server/graph/walk-fields";
import { FieldFrame, Hint, useControl } from "../field-frame";
import { type FieldProps, useForm } from "../form/context";

/** A secret reaches live runs as soon as it is saved, so it leaves this field only whole: on Enter, Save or leaving. */
export function SecretField({ placed, field }: FieldProps<"secret">) {
  const { set, readOnly, isRefused } = useForm();
  const [typed, setTyped] = useState("");
  const [deleting, setDeleting] = useState(false);
  const saved = holdsSecret(placed.value);

  const destination = field.boundTo ? siblingOf(placed, field.boundTo) : undefined;
  const lacksDestination = destination !== undefined && destinationOf(placed) === undefined;

  function confirm() {
    if (typed === "") return;
    set(placed.path, typed);
    setTyped("");
  }

  function remove() {
    set(placed.path, null);
    setDeleting(false);
  }

  // A click on the canvas can close the panel without taking the focus from the field.
  const row = useClickOutside<HTMLDivElement>(confirm, ["pointerdown"]);

  function placeholder(): string {
    if (lacksDestination) {
      const { label } = destination.field;
      return destination.value ? `"${label}" needs a fixed host first` : `Fill in "${label}" first`;
    }
    if (isRefused && typeof placed.value === "string") return "•••••• will be saved with the rest";
    if (isRefused && placed.value === null) return "Will be deleted when the rest is saved";
    if (saved) return readOnly ? "•••••• saved" : "•••••• saved — type to replace";
    return readOnly ? "Not set" : (field.placeholder ?? "Type or paste a secret");
  }

  return (
    <FieldFrame placed={placed}>
      <Group ref={row} gap={6} wrap="nowrap">
        <TextInput
          {...useControl(placed)}
          flex={1}
          type="password"
          autoComplete="new-password"
          leftSection={<IconLock size={14} />}
          disabled={lacksDestination}
          placeholder={placeholder()}
          value={typed}
          onChange={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key === "Enter") confirm();
            if (event.key !== "Escape" || typed === "") return;
            event.stopPropagation();
            setTyped("");
          }}
          // Switching to another window, perhaps to look the secret up, is not leaving the field.
          onBlur={() => document.hasFocus() && confirm()}
        />
        {typed !== "" && (
          <Button
            aria-label={`Save ${field.label}`}
            tabIndex={-1}
            // Without this the blur would save, and the click would land on Delete, which takes this place.
            onMouseDown={(event) => event.preventDefault()}
            onClick={confirm}
          >
            Save
          </Button>
        )}
        {typed === "" && saved && !readOnly && (
          <Button aria-label={`Delete ${field.label}`} variant="default" onClick={() => setDeleting(true)}>
            Delete
          </Button>
        )}
      </Group>
      {deleting && saved && (
        <ConfirmDelete warning={field.onDelete} onDelete={remove} onKeep={() => setDeleting(false)} />
      )}
      {!readOnly && !deleting && (saved || typed !== "") && (
        <Hint>
          A change here reaches live runs at once, without publishing.
          {destination &&
            (destination.field.kind === "reference"
              ? ` For another ${destination.field.to}, type it again.`
              : " For another origin, type it again.")}
        </Hint>
      )}
    </FieldFrame>
  );
}

function ConfirmDelete({
  warning,
  onDelete,
  onKeep,
}: {
  warning?: string;
  onDelete(): void;
  onKeep(): void;
}) {
  return (
    <Paper role="alertdialog" aria-label="Delete this secret?" p="sm" bg="var(--mantine-color-red-light)">
      <Text size="xs">
        <strong>Delete this secret?</strong> Live runs lose it at once, and it can&apos;t be brought back.{" "}
        {warning}
      </Text>
      <Group gap={6} mt="xs" justify="flex-end">
        <Button size="xs" variant="default" autoFocus onClick={onKeep}>
          Keep it
        </Button>
        <Button size="xs" color="red" onClick={onDelete}>
          Delete secret
        </Button>
      </Group>
    </Paper>
  );
}
