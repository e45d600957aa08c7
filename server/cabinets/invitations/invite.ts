import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { db, transaction } from "@/db/client";
import { newId } from "@/db/id";
import { invitations, users } from "@/db/schema/cabinets";
import { memberRoles, type Actor } from "@/server/access/actor";
import { newToken } from "@/server/access/token";
import { defineUseCase } from "@/server/access/use-case";
import { limitInvitations } from "@/server/accounts/limits";
import { emailSchema } from "@/server/accounts/users";
import { DAY_MS } from "@/server/expressions/durations";
import { Refusal } from "@/server/foundations/refusal";
import { settings } from "@/server/foundations/settings";
import { mailIsSetUp, sendMail } from "@/server/mail/send";
import { audit } from "../audit";
import { lockCabinet } from "../load";
import { membersOf } from "../members/load";
import { authorizeOver, refuseIfFull } from "../members/rules";
import { isUnused, unusedInvitations } from "./load";

const INVITATION_DAYS = 7;

export const invite = defineUseCase({
  summary: "Invite someone by email. The link is mailed where mail is set up, and replaces any earlier one.",
  needs: "administer",
  input: z.object({ email: emailSchema, role: z.enum(memberRoles) }),
  output: z.object({ id: z.string(), link: z.string(), mailed: z.boolean() }),
  async run(actor, { email, role }) {
    authorizeOver(actor, role);
    if (mailIsSetUp()) await authorizeMailing(actor);

    const id = newId();
    const { token, tokenHash } = newToken();
    const cabinet = await transaction(async (tx) => {
      const locked = await lockCabinet(tx, actor.cabinetId);
      const present = await membersOf(tx, locked.id);
      if (present.some((member) => member.email === email)) {
        throw new Refusal(
          "conflict",
          `${email} is a member already. Change their role in the list of members.`,
        );
      }
      await tx.delete(invitations).where(and(isUnused(locked.id), eq(invitations.email, email)));
      const open = (await unusedInvitations(tx, locked.id)).filter(({ expiresAt }) => expiresAt > new Date());
      refuseIfFull(
        locked,
        present.length + open.length,
        "Open invitations count too. Withdraw one, remove a member, or upgrade to PRO.",
      );

      const expiresAt = new Date(Date.now() + INVITATION_DAYS * DAY_MS);
      await tx
        .insert(invitations)
        .values({ id, cabinetId: locked.id, userId: actor.userId, email, role, tokenHash, expiresAt });
      await audit(tx, actor, "member.invite", { id, name: email, role });
      return locked;
    });

    const link = `${settings().url}/invitations/${token}`;
    const mailed = await sendMail({
      to: email,
      subject: `Join ${cabinet.name} on Portico`,
      paragraphs: [
        `${actor.name} has invited you to the cabinet "${cabinet.name}", with the role ${role}.`,
        `Open this link within ${INVITATION_DAYS} days to join:`,
        link,
      ],
    });
    return { id, link, mailed };
  },
});

/** Otherwise anyone could sign up and have the operator's mail server write to strangers without end. */
async function authorizeMailing(actor: Actor): Promise<void> {
  const [user] = await db().select().from(users).where(eq(users.id, actor.userId));
  if (!user?.emailVerifiedAt) {
    throw new Refusal(
      "forbidden",
      "Confirm your own email address first, with the link that was sent to it.",
      {
        code: "email_unconfirmed",
      },
    );
  }
  limitInvitations(actor.userId);
}
