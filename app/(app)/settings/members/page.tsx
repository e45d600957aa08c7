import { InvitationsTable } from "@/components/cabinets/invitations-table";
import { InviteButton } from "@/components/cabinets/invite-button";
import { MembersTable } from "@/components/cabinets/members-table";
import { Page } from "@/components/ui/page";
import { roleAllows } from "@/server/access/actor";
import { currentActor, orNotFound } from "@/server/accounts/current";
import { listInvitations } from "@/server/cabinets/invitations/list";
import { listMembers } from "@/server/cabinets/members/list";

export const metadata = { title: "Members" };

export default async function MembersPage() {
  const actor = await currentActor();
  const members = await orNotFound(listMembers(actor, {}));
  const invitations = roleAllows(actor.role, "administer") ? await listInvitations(actor, {}) : undefined;
  return (
    <Page
      title="Members"
      description="A change of role holds from that member's next request."
      width={880}
      actions={invitations && <InviteButton />}
    >
      <MembersTable members={members.items} />
      {invitations && <InvitationsTable invitations={invitations.items} />}
    </Page>
  );
}
