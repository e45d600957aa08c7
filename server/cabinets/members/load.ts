import { and, asc, eq } from "drizzle-orm";
import type { Executor } from "@/db/client";
import { members, users } from "@/db/schema/cabinets";
import { notFound } from "@/server/foundations/refusal";
import { lockCabinet } from "../load";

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

export function isMember(cabinetId: string, userId: string) {
  return and(eq(members.cabinetId, cabinetId), eq(members.userId, userId));
}

/** Under the cabinet's lock, two owners can't each leave believing that the other stays. */
export async function lockMember(tx: Executor, cabinetId: string, userId: string) {
  await lockCabinet(tx, cabinetId);
  const all = await membersOf(tx, cabinetId);
  const member = all.find(({ id }) => id === userId);
  if (!member) throw notFound("member");
  const isLastOwner = !all.some(({ id, role }) => role === "owner" && id !== userId);
  return { ...member, isLastOwner };
}
