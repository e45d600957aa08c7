import { Button, Stack, Text } from "@mantine/core";
import { EntranceHeading } from "@/components/accounts/entrance-heading";
import { JoinButton } from "@/components/cabinets/join-button";
import { LinkButton } from "@/components/ui/link-button";
import { signedInPerson } from "@/server/accounts/current";
import { openInvitation } from "@/server/cabinets/invitations/load";
import { Refusal } from "@/server/foundations/refusal";
import { signOutAction } from "../../actions";
import { DeadLink, orRefusal } from "../../dead-link";

export const metadata = { title: "Invitation" };

export default async function InvitationPage({ params }: { params: Promise<{ token: string }> }) {
  const { token } = await params;
  const invitation = await orRefusal(openInvitation(token));
  if (invitation instanceof Refusal) return <DeadLink refusal={invitation} />;

  const { cabinet, inviter, email, role } = invitation;
  return (
    <>
      <EntranceHeading title={`Join ${cabinet}`}>
        {inviter} has invited {email}, with the role {role}.
      </EntranceHeading>
      <NextStep token={token} email={email} />
    </>
  );
}

async function NextStep({ token, email }: { token: string; email: string }) {
  const person = await signedInPerson();
  if (person?.email === email) return <JoinButton token={token} />;

  const next = `/invitations/${token}`;
  if (person) {
    return (
      <form action={signOutAction}>
        <Text size="sm" mb="md">
          You are signed in as {person.email}, and this invitation works only for {email}.
        </Text>
        <input type="hidden" name="next" value={next} />
        <Button type="submit" size="md" variant="default" fullWidth>
          Sign out to switch
        </Button>
      </form>
    );
  }
  const query = new URLSearchParams({ next, email });
  return (
    <Stack gap="xs">
      <LinkButton href={`/sign-up?${query}`} size="md">
        Sign up to join
      </LinkButton>
      <LinkButton href={`/sign-in?${query}`} size="md" variant="default">
        I have an account
      </LinkButton>
    </Stack>
  );
}
