import type { Actor, MemberRole } from "@/server/access/actor";
import { planOf } from "@/server/billing/plans";
import { Refusal } from "@/server/foundations/refusal";
import type { Cabinet } from "../load";

export function refuseIfFull(cabinet: Cabinet, taken: number, fix: string): void {
  const { title, members: limit } = planOf(cabinet);
  if (limit !== null && taken >= limit) {
    throw new Refusal("plan", `The ${title} plan has room for ${limit} members. ${fix}`);
  }
}

export function authorizeOver(actor: Actor, role: MemberRole): void {
  if (role === "owner" && actor.role !== "owner") {
    throw new Refusal("forbidden", "Only an owner can make, change or remove an owner. Ask one.");
  }
}

export function refuseIfLastOwner(member: { isLastOwner: boolean }): void {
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
