import { Anchor, Stack, Text } from "@mantine/core";
import { EntranceForm } from "@/components/accounts/entrance-form";
import { EntranceHeading } from "@/components/accounts/entrance-heading";
import { signUpAction } from "../actions";

export const metadata = { title: "Sign up" };

export default function SignUpPage() {
  return (
    <Stack gap="lg">
      <EntranceHeading title="Create your account" />
      <EntranceForm action={signUpAction} fields={["name", "email", "new-password"]} submitLabel="Sign up" />
      <Text size="sm" c="dimmed" ta="center">
        Have an account?{" "}
        <Anchor href="/sign-in" inherit>
          Sign in
        </Anchor>
      </Text>
    </Stack>
  );
}
