import { and, asc, eq } from "drizzle-orm";
import { db } from "@/db/client";
import { members } from "@/db/schema/cabinets";
import type { Actor } from "./actor";
import type { Person } from "./person";
import { supportActor } from "./support";

/** The person as an actor in that cabinet, if they may be there at this moment. */
export async function actorIn(person: Person, cabinetId: string): Promise<Actor | undefined> {
  return (await memberActor(person, cabinetId)) ?? supportActor(person, cabinetId);
}

/** In the cabinet that they last opened, or else in the one that they joined first. */
export async function defaultActor(person: Person): Promise<Actor | undefined> {
  const inOpenCabinet = person.openCabinetId ? await actorIn(person, person.openCabinetId) : undefined;
  return inOpenCabinet ?? memberActor(person);
}

async function memberActor(person: Person, cabinetId?: string): Promise<Actor | undefined> {
  const [member] = await db()
    .select()
    .from(members)
    .where(
      and(
        eq(members.userId, person.id),
        cabinetId === undefined ? undefined : eq(members.cabinetId, cabinetId),
      ),
    )
    .orderBy(asc(members.createdAt))
    .limit(1);
  return member && { cabinetId: member.cabinetId, userId: person.id, name: person.name, role: member.role };
}
