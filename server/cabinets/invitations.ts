import { and, desc, eq, isNull } from "drizzle-orm";
import { z } from "zod";
import { db, transaction, type Executor } from "@/db/client";
import { newId } from "@/db/id";
import { invitations, users } from "@/db/schema/cabinets";
import { memberRoles, type Actor } from "@/server/access/actor";
import { newToken } from "@/server/access/token";
import { defineUseCase, idSchema, timeSchema } from "@/server/access/use-case";
import { limitInvitations } from "@/server/accounts/limits";
import { emailSchema } from "@/server/accounts/users";
import { planOf } from "@/server/billing/plans";
import { mailIsSetUp, sendMail } from "@/server/mail/send";
import { notFound, Refusal } from "@/server/refusal";
import { settings } from "@/server/settings";
import { audit } from "./audit";
import { lockCabinet, type Cabinet } from "./load";
import { authorizeOver, membersOf } from "./members";

const INVITATION_DAYS = 7;

function isUnused(cabinetId: string) {
  return and(eq(invitations.cabinetId, cabinetId), isNull(invitations.usedAt));
}

function unusedInvitations(executor: Executor, cabinetId: string) {
  return executor.select().from(invitations).where(isUnused(cabinetId)).orderBy(desc(invitations.id));
}

export function refuseIfFull(cabinet: Cabinet, taken: number, fix: string): void {
  const { title, members: limit } = planOf(cabinet);
  if (limit !== null && taken >= limit) {
    throw new Refusal("plan", `The ${title} plan has room for ${limit} members. ${fix}`);
  }
}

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

      const expiresAt = new Date(Date.now() + INVITATION_DAYS * 86_400_000);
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

export const listInvitations = defineUseCase({
  summary: "List the invitations that nobody has used yet.",
  needs: "administer",
  input: z.object({}),
  output: z.object({
    items: z.array(
      z.object({
        id: z.string(),
        email: z.string(),
        role: z.enum(memberRoles),
        expiresAt: timeSchema,
        expired: z.boolean(),
      }),
    ),
  }),
  async run(actor) {
    const rows = await unusedInvitations(db(), actor.cabinetId);
    return { items: rows.map((row) => ({ ...row, expired: row.expiresAt <= new Date() })) };
  },
});

export const withdrawInvitation = defineUseCase({
  summary: "Withdraw an invitation, so that its link stops working.",
  needs: "administer",
  input: z.object({ id: idSchema }),
  output: z.object({}),
  run: (actor, { id }) =>
    transaction(async (tx) => {
      const [invitation] = await tx
        .delete(invitations)
        .where(and(isUnused(actor.cabinetId), eq(invitations.id, id)))
        .returning();
      if (!invitation) throw notFound("invitation");
      await audit(tx, actor, "invitation.withdraw", { id, name: invitation.email });
      return {};
    }),
});
