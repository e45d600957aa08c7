import { Anchor, Text } from "@mantine/core";
import { redirect } from "next/navigation";
import { EntranceForm } from "@/components/accounts/entrance-form";
import { EntranceHeading } from "@/components/accounts/entrance-heading";
import { signedInPerson } from "@/server/accounts/current";
import { returnPath } from "@/server/accounts/return-path";
import { TRIAL_DAYS } from "@/server/billing/plans";
import { settings } from "@/server/foundations/settings";
import { signUpAction } from "../actions";
import { Providers } from "../providers";

export const metadata = { title: "Sign up" };

export default async function SignUpPage({
  searchParams,
}: {
  searchParams: Promise<Record<string, string | undefined>>;
}) {
  const query = await searchParams;
  const next = returnPath(query.next);
  if (await signedInPerson()) redirect(next);

  const offer = settings().edition === "cloud" ? `, with ${TRIAL_DAYS} days of PRO. No card is needed` : "";
  return (
    <>
      <EntranceHeading title="Create your account">You get a cabinet of your own{offer}.</EntranceHeading>
      <Providers next={next} />
      <EntranceForm
        action={signUpAction}
        fields={["name", "email", "new-password"]}
        hidden={{ next }}
        initial={{ email: query.email }}
        submitLabel="Sign up"
      />
      <Text size="sm" c="dimmed" ta="center">
        Have an account?{" "}
        <Anchor href={`/sign-in?${new URLSearchParams({ next })}`} inherit>
          Sign in
        </Anchor>
      </Text>
    </>
  );
}
