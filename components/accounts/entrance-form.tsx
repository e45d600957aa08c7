"use client";

import { Button, PasswordInput, Stack, TextInput } from "@mantine/core";
import { useActionState } from "react";
import { ErrorNotice } from "@/components/ui/error-notice";

/** After a refusal: the reason, and what was typed. A password is never sent back. */
export interface FormState {
  error?: string;
  name?: string;
  email?: string;
}

interface EntranceFormProps {
  action(state: FormState, form: FormData): Promise<FormState>;
  fields: ("name" | "email" | "password" | "new-password")[];
  hidden?: Record<string, string | undefined>;
  initial?: FormState;
  submitLabel: string;
}

/** A plain form, so that it works before the page's scripts have loaded. */
export function EntranceForm({ action, fields, hidden = {}, initial = {}, submitLabel }: EntranceFormProps) {
  const [state, submit, pending] = useActionState(action, initial);
  const required = { required: true, withAsterisk: false, size: "md" };
  return (
    <form action={submit}>
      <Stack gap="md">
        <ErrorNotice error={state.error} />
        {Object.entries(hidden).map(([name, value]) => (
          <input key={name} type="hidden" name={name} value={value ?? ""} />
        ))}
        {fields.includes("name") && (
          <TextInput
            size="md"
            name="name"
            label="Name"
            placeholder="Optional"
            autoComplete="name"
            maxLength={100}
            defaultValue={state.name}
          />
        )}
        {fields.includes("email") && (
          <TextInput
            {...required}
            name="email"
            type="email"
            label="Email"
            placeholder="name@example.com"
            autoComplete="email"
            defaultValue={state.email}
          />
        )}
        {fields.includes("password") && (
          <PasswordInput
            {...required}
            name="password"
            label="Password"
            autoComplete="current-password"
            visibilityToggleButtonProps={{ "aria-label": "Show what is typed" }}
          />
        )}
        {fields.includes("new-password") && (
          <PasswordInput
            {...required}
            name="password"
            label="Password"
            placeholder="At least 8 characters"
            autoComplete="new-password"
            minLength={8}
            maxLength={200}
            visibilityToggleButtonProps={{ "aria-label": "Show what is typed" }}
          />
        )}
        <Button type="submit" size="md" loading={pending} mt={4}>
          {submitLabel}
        </Button>
      </Stack>
    </form>
  );
}
