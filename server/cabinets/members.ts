import { and, asc, eq, isNull } from "drizzle-orm";
import { z } from "zod";
import { db, transaction, type Executor } from "@/db/client";
import { invitations, members, users } from "@/db/schema/cabinets";
import { memberRoles, type Actor, type MemberRole } from "@/server/access/actor";
import { definePersonalUseCase } from "@/server/access/person";
import { defineUseCase, idSchema, timeSchema } from "@/server/access/use-case";
import { notFound, Refusal } from "@/server/refusal";
import { audit } from "./audit";
import { lockCabinet } from "./load";

export function membersOf(executor: Executor, cabinetId: string) {
  return executor
    .select({
      id: users.id,
      name: users.name,
      email: users.email,
      role: members.role,
      joinedAt: members.createdAt,
    })
    .from(members)
    .innerJoin(users, eq(users.id, members.userId))
    .where(eq(members.cabinetId, cabinetId))
    .orderBy(asc(members.createdAt));
}

export const listMembers = defineUseCase({
  summary: "List the cabinet's members.",
  needs: "read",
  input: z.object({}),
  output: z.object({
    items: z.array(
      z.object({
        id: z.string(),
        name: z.string(),
        email: z.string(),
        role: z.enum(memberRoles),
        joinedAt: timeSchema,
      }),
    ),
  }),
  run: async (actor) => ({ items: await membersOf(db(), actor.cabinetId) }),
});

export const changeRole = defineUseCase({
  summary: "Change a member's role. It holds from their next request, for their API keys too.",
  needs: "administer",
  input: z.object({ id: idSchema, role: z.enum(memberRoles) }),
  output: z.object({}),
  run: (actor, { id, role }) =>
    transaction(async (tx) => {
      const member = await lockMember(tx, actor.cabinetId, id);
      if (member.role === role) return {};
      authorizeOver(actor, member.role);
      authorizeOver(actor, role);
      refuseIfLastOwner(member);

      await tx.update(members).set({ role }).where(isMember(actor.cabinetId, id));
      if (memberRoles.indexOf(role) > memberRoles.indexOf(member.role)) {
        // An open invitation would let them come back with the role that they lost.
        await tx
          .delete(invitations)
          .where(
            and(
              eq(invitations.cabinetId, actor.cabinetId),
              eq(invitations.userId, id),
              isNull(invitations.usedAt),
            ),
          );
      }
      await audit(tx, actor, "member.change_role", { id, name: member.email, from: member.role, to: role });
      return {};
    }),
});

export const removeMember = defineUseCase({
  summary: "Remove a member, with the API keys and open invitations that they made.",
  needs: "administer",
  input: z.object({ id: idSchema }),
  output: z.object({}),
  run: (actor, { id }) =>
    transaction(async (tx) => {
      const member = await lockMember(tx, actor.cabinetId, id);
      authorizeOver(actor, member.role);
      refuseIfLastOwner(member);
      await tx.delete(members).where(isMember(actor.cabinetId, id));
      await audit(tx, actor, "member.remove", { id, name: member.email });
      return {};
    }),
});

export const leaveCabinet = definePersonalUseCase({
  needs: "person",
  input: z.object({ cabinet: idSchema }),
  output: z.object({}),
  run: (person, { cabinet: cabinetId }) =>
    transaction(async (tx) => {
      const member = await lockMember(tx, cabinetId, person.id);
      refuseIfLastOwner(member);
      await tx.delete(members).where(isMember(cabinetId, person.id));
      await audit(
        tx,
        { cabinetId, userId: person.id, name: person.name, role: member.role },
        "cabinet.leave",
      );
      return {};
    }),
});

export function authorizeOver(actor: Actor, role: MemberRole): void {
  if (role === "owner" && actor.role !== "owner") {
    throw new Refusal("forbidden", "Only an owner can make, change or remove an owner. Ask one.");
  }
}

function isMember(cabinetId: string, userId: string) {
  return and(eq(members.cabinetId, cabinetId), eq(members.userId, userId));
}

/** Under the cabinet's lock, two owners can't each leave believing that the other stays. */
async function lockMember(tx: Executor, cabinetId: string, userId: string) {
  await lockCabinet(tx, cabinetId);
  const all = await membersOf(tx, cabinetId);
  const member = all.find(({ id }) => id === userId);
  if (!member) throw notFound("member");
  const isLastOwner = !all.some(({ id, role }) => role === "owner" && id !== userId);
  return { ...member, isLastOwner };
}

function refuseIfLastOwner(member: { isLastOwner: boolean }): void {
  if (member.isLastOwner) {
    throw new Refusal(
      "conflict",
      "A cabinet needs an owner. Make another member an owner first, or delete the cabinet.",
      {
        code: "last_owner",
      },
    );
  }
}
