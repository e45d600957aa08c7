import { EntranceForm } from "@/components/accounts/entrance-form";
import { EntranceHeading } from "@/components/accounts/entrance-heading";
import { checkVerificationLink } from "@/server/accounts/verify-email";
import { verifyEmailAction } from "../../actions";
import { DeadLink, orRefusal } from "../../dead-link";

export const metadata = { title: "Confirm your email" };

export default async function VerifyEmailPage({ params }: { params: Promise<{ token: string }> }) {
  const { token } = await params;
  const refusal = await orRefusal(checkVerificationLink(token));
  if (refusal) return <DeadLink refusal={refusal} />;

  // It takes a click, since mail scanners open links too.
  return (
    <>
      <EntranceHeading title="Confirm your email">Go on only if it was you who signed up.</EntranceHeading>
      <EntranceForm
        action={verifyEmailAction}
        fields={[]}
        hidden={{ token }}
        submitLabel="Confirm my address"
      />
    </>
  );
}
