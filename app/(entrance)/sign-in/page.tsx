import { Anchor, Stack, Text } from "@mantine/core";
import { EntranceForm } from "@/components/accounts/entrance-form";
import { EntranceHeading } from "@/components/accounts/entrance-heading";
import { signInAction } from "../actions";

export const metadata = { title: "Sign in" };

export default function SignInPage() {
  return (
    <Stack gap="lg">
      <EntranceHeading title="Sign in to Portico" />
      <EntranceForm action={signInAction} fields={["email", "password"]} submitLabel="Sign in" />
      <Text size="sm" c="dimmed" ta="center">
        New here?{" "}
        <Anchor href="/sign-up" inherit>
          Sign up
        </Anchor>
      </Text>
    </Stack>
  );
}
