import { randomUUID } from "node:crypto";
import { db } from "@/db/client";
import type { Actor, MemberRole } from "@/server/access/actor";
import { actorIn } from "@/server/access/enter";
import type { Person } from "@/server/access/person";
import { personOfSession, startSession } from "@/server/accounts/sessions";
import { insertUser } from "@/server/accounts/users";
import { acceptInvitation } from "@/server/cabinets/invitations/accept";
import { invite } from "@/server/cabinets/invitations/invite";
import { tokenOf } from "./stand-ins/mail";

/** These need `useBackend()`. */
export const newEmail = (role = "person") => `${role}-${randomUUID().slice(0, 8)}@example.com`;

export async function signedIn(userId: string): Promise<Person> {
  const person = await personOfSession(await startSession(userId));
  if (!person) throw new Error("A new session is not valid.");
  return person;
}

/** Someone with a confirmed address, no password and no cabinet. */
export async function newPerson(email = newEmail()): Promise<Person> {
  const user = await insertUser(db(), { email, emailVerifiedAt: new Date() });
  return signedIn(user.id);
}

export async function enter(person: Person, cabinetId: string): Promise<Actor> {
  const actor = await actorIn(person, cabinetId);
  if (!actor) throw new Error(`${person.email} has no access to the cabinet.`);
  return actor;
}

/** Invites a new person, who accepts. */
export async function addMember(inviter: Actor, role: MemberRole): Promise<{ person: Person; actor: Actor }> {
  const person = await newPerson(newEmail(role));
  const { link } = await invite(inviter, { email: person.email, role });
  await acceptInvitation(person, { token: tokenOf(link) });
  return { person, actor: await enter(person, inviter.cabinetId) };
}
