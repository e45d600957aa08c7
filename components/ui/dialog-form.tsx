"use client";

import { Button, Group, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { ErrorNotice } from "./error-notice";

interface DialogFormProps {
  /** Its error is shown here, so make it with `meta: { silent: true }`. */
  mutation: { isPending: boolean; error: unknown };
  submitLabel: string;
  danger?: boolean;
  disabled?: boolean;
  onSubmit(): void;
  onCancel(): void;
  children: ReactNode;
}

/** The body of a dialog that sends one mutation. */
export function DialogForm({
  mutation,
  submitLabel,
  danger,
  disabled,
  onSubmit,
  onCancel,
  children,
}: DialogFormProps) {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <Stack>
        {children}
        <ErrorNotice error={mutation.error} />
        <Group justify="flex-end" gap="xs" mt={4}>
          <Button variant="default" onClick={onCancel}>
            Cancel
          </Button>
          <Button
            type="submit"
            color={danger ? "red.8" : undefined}
            loading={mutation.isPending}
            disabled={disabled}
          >
            {submitLabel}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
