import { Alert, Anchor, Group, Text } from "@mantine/core";
import { redirect } from "next/navigation";
import { EntranceForm } from "@/components/accounts/entrance-form";
import { EntranceHeading } from "@/components/accounts/entrance-heading";
import { describeSignInFault } from "@/components/accounts/sign-in-faults";
import { signedInPerson } from "@/server/accounts/current";
import { returnPath } from "@/server/accounts/return-path";
import { signInAction } from "../actions";
import { Providers } from "../providers";

const notices = new Map([
  ["reset", "Your password is changed. Sign in with the new one."],
  ["confirmed", "Your email address is confirmed."],
]);

export const metadata = { title: "Sign in" };

export default async function SignInPage({
  searchParams,
}: {
  searchParams: Promise<Record<string, string | undefined>>;
}) {
  const query = await searchParams;
  const next = returnPath(query.next);
  if (await signedInPerson()) redirect(next);

  const notice = notices.get(query.notice ?? "");
  return (
    <>
      <EntranceHeading title="Sign in to Portico" />
      {notice && (
        <Alert color="teal" p="sm" role="status">
          {notice}
        </Alert>
      )}
      <Providers next={next} />
      <EntranceForm
        action={signInAction}
        fields={["email", "password"]}
        hidden={{ next }}
        initial={{ email: query.email, error: describeSignInFault(query.error) }}
        submitLabel="Sign in"
      />
      <Group justify="space-between">
        <Anchor href="/forgot-password" size="sm">
          Forgot your password?
        </Anchor>
        <Text size="sm" c="dimmed">
          New here?{" "}
          <Anchor href={`/sign-up?${new URLSearchParams({ next })}`} inherit>
            Sign up
          </Anchor>
        </Text>
      </Group>
    </>
  );
}
