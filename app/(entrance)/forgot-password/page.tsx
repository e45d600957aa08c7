import { Anchor, Code } from "@mantine/core";
import { EntranceForm } from "@/components/accounts/entrance-form";
import { EntranceHeading } from "@/components/accounts/entrance-heading";
import { mailIsSetUp } from "@/server/mail/send";
import { requestResetAction } from "../actions";

export const metadata = { title: "Reset your password" };

export default async function ForgotPasswordPage({
  searchParams,
}: {
  searchParams: Promise<{ sent?: string }>;
}) {
  const sent = (await searchParams).sent !== undefined;
  return (
    <>
      {sent ? (
        <EntranceHeading title="Check your mail">
          If that address has an account, a link is on its way. It works once, for an hour.
        </EntranceHeading>
      ) : (
        <Request />
      )}
      <Anchor href="/sign-in" size="sm" ta="center">
        Back to sign in
      </Anchor>
    </>
  );
}

function Request() {
  if (!mailIsSetUp()) {
    return (
      <>
        <EntranceHeading title="Reset your password">
          This Portico sends no mail, so ask its operator to run this for you:
        </EntranceHeading>
        <Code block>{"npm run -s admin -- reset-password \\\n  --email EMAIL --password NEW"}</Code>
      </>
    );
  }
  return (
    <>
      <EntranceHeading title="Reset your password">
        We&apos;ll mail you a link to choose a new one.
      </EntranceHeading>
      <EntranceForm action={requestResetAction} fields={["email"]} submitLabel="Send the link" />
    </>
  );
}
