"use client";

import { Button, PasswordInput, Stack } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useMutation } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/trpc";
import { useRefresh } from "@/components/api/use-refresh";
import { ErrorNotice } from "@/components/ui/error-notice";
import { NameForm } from "@/components/ui/name-form";
import { Section } from "@/components/ui/section";
import type { Outputs } from "@/server/api/trpc/router";
import { ProviderButton } from "./provider-button";

interface AccountSettingsProps {
  profile: Outputs["account"]["get"];
  connect(form: FormData): Promise<void>;
  fault?: string;
}

export function AccountSettings({ profile, connect, fault }: AccountSettingsProps) {
  const trpc = useTRPC();
  const refresh = useRefresh();
  const rename = useMutation(trpc.account.rename.mutationOptions(refresh("Your name is saved.")));
  const disconnect = useMutation(trpc.account.disconnect.mutationOptions(refresh("It is disconnected.")));
  return (
    <Stack>
      <ErrorNotice error={fault} />
      <Section title="Profile" description={`You sign in as ${profile.email}.`}>
        <NameForm
          label="Name"
          saved={profile.name}
          saving={rename.isPending}
          onSave={(name) => rename.mutate({ name })}
        />
      </Section>
      <Section title="Password" description="A new password signs you out everywhere else.">
        <PasswordForm hasPassword={profile.hasPassword} />
      </Section>
      {profile.providers.map(({ id, title, connected }) => (
        <Section
          key={id}
          title={title}
          description={connected ? `You can sign in with ${title}.` : `Connect it to sign in with ${title}.`}
          action={
            connected ? (
              <Button variant="default" onClick={() => disconnect.mutate({ provider: id })}>
                Disconnect {title}
              </Button>
            ) : (
              <ProviderButton provider={id} action={connect} next="/settings/account">
                Connect {title}
              </ProviderButton>
            )
          }
        />
      ))}
    </Stack>
  );
}

function PasswordForm({ hasPassword }: { hasPassword: boolean }) {
  const refresh = useRefresh();
  const form = useForm({ initialValues: { current: "", password: "" } });
  const change = useMutation(
    useTRPC().account.changePassword.mutationOptions({
      ...refresh("Your password is changed."),
      meta: { silent: true },
    }),
  );
  const required = { required: true, withAsterisk: false, maxLength: 200 };
  return (
    <form onSubmit={form.onSubmit((values) => change.mutate(values, { onSuccess: () => form.reset() }))}>
      <Stack gap="sm" maw={360}>
        {hasPassword && (
          <PasswordInput
            {...required}
            label="Current password"
            autoComplete="current-password"
            {...form.getInputProps("current")}
          />
        )}
        <PasswordInput
          {...required}
          label="New password"
          placeholder="At least 8 characters"
          minLength={8}
          autoComplete="new-password"
          {...form.getInputProps("password")}
        />
        <ErrorNotice error={change.error} />
        <Button type="submit" variant="default" mr="auto" loading={change.isPending}>
          {hasPassword ? "Change password" : "Set a password"}
        </Button>
      </Stack>
    </form>
  );
}
