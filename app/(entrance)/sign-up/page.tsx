import { Anchor, Text } from "@mantine/core";
import { redirect } from "next/navigation";
import { EntranceForm } from "@/components/accounts/entrance-form";
import { EntranceHeading } from "@/components/accounts/entrance-heading";
import { LinkButton } from "@/components/ui/link-button";
import { signedInPerson } from "@/server/accounts/current";
import { offersSignUp } from "@/server/accounts/invited-only";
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

  const signIn = `/sign-in?${new URLSearchParams({ next })}`;
  if (!offersSignUp(next)) {
    return (
      <>
        <EntranceHeading title="Sign-up is by invitation">
          Ask an admin of your team&apos;s cabinet for a link, and open it.
        </EntranceHeading>
        <LinkButton href={signIn} size="md" variant="default">
          I have an account
        </LinkButton>
      </>
    );
  }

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
        <Anchor href={signIn} inherit>
          Sign in
        </Anchor>
      </Text>
    </>
  );
}
