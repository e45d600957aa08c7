import { EntranceForm } from "@/components/accounts/entrance-form";
import { EntranceHeading } from "@/components/accounts/entrance-heading";
import { checkResetLink } from "@/server/accounts/reset-password";
import { resetPasswordAction } from "../../actions";
import { DeadLink, orRefusal } from "../../dead-link";

export const metadata = { title: "Choose a new password" };

export default async function ResetPasswordPage({ params }: { params: Promise<{ token: string }> }) {
  const { token } = await params;
  const refusal = await orRefusal(checkResetLink(token));
  if (refusal) return <DeadLink refusal={refusal} href="/forgot-password" action="Ask for a new link" />;
  return (
    <>
      <EntranceHeading title="Choose a new password">It signs you out everywhere.</EntranceHeading>
      <EntranceForm
        action={resetPasswordAction}
        fields={["new-password"]}
        hidden={{ token }}
        submitLabel="Set the password"
      />
    </>
  );
}
