"use client";

import { Button, Group, TextInput } from "@mantine/core";
import { useState } from "react";

interface NameFormProps {
  label: string;
  saved: string;
  saving: boolean;
  readOnly?: boolean;
  onSave(name: string): void;
}

export function NameForm({ label, saved, saving, readOnly, onSave }: NameFormProps) {
  const [name, setName] = useState(saved);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSave(name);
      }}
    >
      <Group align="flex-end" gap="xs">
        <TextInput
          label={label}
          flex={1}
          maw={360}
          maxLength={100}
          readOnly={readOnly}
          value={name}
          onChange={(event) => setName(event.currentTarget.value)}
        />
        {!readOnly && (
          <Button
            type="submit"
            variant="default"
            loading={saving}
            disabled={[saved, ""].includes(name.trim())}
          >
            Save
          </Button>
        )}
      </Group>
    </form>
  );
}
