import { and, eq, gt } from "drizzle-orm";
import { getToken } from "next-auth/jwt";
import { db } from "@/db/client";
import { newId } from "@/db/id";
import { sessions } from "@/db/schema/accounts";
import { users } from "@/db/schema/cabinets";
import type { Person } from "@/server/access/person";
import { keys } from "@/server/foundations/keys";
import { cookieName } from "./session-cookie";

export const SESSION_SECONDS = 30 * 86_400;

export async function startSession(userId: string): Promise<string> {
  const id = newId();
  await db()
    .insert(sessions)
    .values({ id, userId, expiresAt: new Date(Date.now() + SESSION_SECONDS * 1000) });
  return id;
}

export async function endSession(id: string): Promise<void> {
  await db().delete(sessions).where(eq(sessions.id, id));
}

export async function personOfSession(sessionId: string): Promise<Person | undefined> {
  const [found] = await db()
    .select({ user: users, openCabinetId: sessions.openCabinetId })
    .from(sessions)
    .innerJoin(users, eq(users.id, sessions.userId))
    .where(and(eq(sessions.id, sessionId), gt(sessions.expiresAt, new Date())));
  if (!found) return undefined;

  const { id, name, email, staff, emailVerifiedAt } = found.user;
  const { openCabinetId } = found;
  return { id, name, email, staff, emailVerified: emailVerifiedAt !== null, sessionId, openCabinetId };
}

/** Auth.js's cookie holds only a session's id, as its subject. Everything else is read afresh. */
export async function personOfCookie(headers: Headers): Promise<Person | undefined> {
  const token = await getToken({
    req: { headers: { cookie: headers.get("cookie") ?? "" } },
    cookieName: cookieName("session"),
    secret: keys().auth,
  });
  return token?.sub ? personOfSession(token.sub) : undefined;
}
