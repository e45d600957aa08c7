import { and, eq } from "drizzle-orm";
import { db, transaction } from "@/db/client";
import { identities } from "@/db/schema/accounts";
import type { Person } from "@/server/access/person";
import { lineSchema } from "@/server/access/schemas";
import { Refusal } from "@/server/foundations/refusal";
import { requireSignUpAllowed } from "./invited-only";
import { limitSignUp } from "./limits";
import { sendVerification } from "./send-verification";
import { register } from "./sign-up";
import { emailSchema } from "./users";

export interface Identity {
  provider: string;
  subject: string;
}

interface Profile {
  email?: string | null;
  name?: string | null;
  emailVerified: boolean;
}

export async function userOfIdentity({ provider, subject }: Identity): Promise<string | undefined> {
  const [identity] = await db()
    .select()
    .from(identities)
    .where(and(eq(identities.provider, provider), eq(identities.subject, subject)));
  return identity?.userId;
}

/**
 * Gives an outside account a user: the one who is signed in, or else a new one. An equal email address never
 * joins two accounts, since whoever used it first may not own it.
 */
export async function admitIdentity(
  visitor: { client: string; person?: Person },
  identity: Identity,
  profile: Profile,
): Promise<void> {
  const known = await userOfIdentity(identity);
  if (known && visitor.person && known !== visitor.person.id) {
    throw new Refusal("conflict", "That account signs in as somebody else.", { code: "identity_taken" });
  }
  if (known) return;
  if (visitor.person) {
    await db()
      .insert(identities)
      .values({ ...identity, userId: visitor.person.id });
    return;
  }

  const email = emailSchema.safeParse(profile.email).data;
  if (!email) throw new Refusal("invalid", "That account has no email address.", { code: "no_email" });
  limitSignUp(visitor.client);
  await requireSignUpAllowed(email, { emailVerified: profile.emailVerified });
  const user = await transaction(async (tx) => {
    const name = lineSchema(100).safeParse(profile.name).data;
    const made = await register(tx, {
      email,
      name,
      emailVerifiedAt: profile.emailVerified ? new Date() : null,
    });
    await tx.insert(identities).values({ ...identity, userId: made.id });
    return made;
  });
  if (!profile.emailVerified) await sendVerification(user);
}
