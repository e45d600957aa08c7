import { and, eq, gt, isNull, type SQL } from "drizzle-orm";
import { db } from "@/db/client";
import { invitations } from "@/db/schema/cabinets";
import { hashToken } from "@/server/access/token";
import { Refusal } from "@/server/foundations/refusal";
import { settings } from "@/server/foundations/settings";

/** Whoever follows an invitation to the sign-up form is on the way back to its link. */
function invitationIn(next: string | undefined): string | undefined {
  return /^\/invitations\/([\w-]+)$/.exec(next ?? "")?.[1];
}

export function offersSignUp(next?: string): boolean {
  return settings().signUp === "open" || invitationIn(next) !== undefined;
}

/** Anyone can type an invited address, so it counts only with the link, or once a provider has verified it. */
export async function requireSignUpAllowed(
  email: string,
  proof: { next?: string; emailVerified?: boolean },
): Promise<void> {
  if (settings().signUp === "open") return;
  const byLink = eq(invitations.tokenHash, hashToken(invitationIn(proof.next) ?? ""));
  if (await isInvited(email, proof.emailVerified ? undefined : byLink)) return;
  throw new Refusal(
    "forbidden",
    "Signing up here takes an invitation. Open its link, and use the address that it was made for.",
    { code: "sign_up_closed" },
  );
}

async function isInvited(email: string, which: SQL | undefined): Promise<boolean> {
  const isOpen = and(isNull(invitations.usedAt), gt(invitations.expiresAt, new Date()));
  return (await db().$count(invitations, and(eq(invitations.email, email), isOpen, which))) > 0;
}
