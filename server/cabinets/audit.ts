import type { Executor } from "@/db/client";
import { auditEntries } from "@/db/schema/cabinets";
import type { Actor } from "@/server/access/actor";

export const auditChannels = ["session", "api_key", "support", "system"] as const;
export type AuditChannel = (typeof auditChannels)[number];

export type AuditDetail = Record<string, string | number | boolean | null | undefined>;

/** What was acted on, and any plain facts about the change. Never a secret or a payload. */
export type AuditSubject = { id?: string; name?: string } & AuditDetail;

/** A change that no member made. */
export interface SystemActor {
  cabinetId: string;
  system: "Operator" | "Stripe" | "Portico";
}

/** Support staff, before they have been let in. */
interface OutsideActor {
  cabinetId: string;
  staff: { id: string; email: string };
}

type Author = Actor | SystemActor | OutsideActor;

/** `action` is `subject.verb`, such as `pipeline.publish`. */
export async function audit(
  tx: Executor,
  actor: Author,
  action: string,
  { id, name, ...detail }: AuditSubject = {},
): Promise<void> {
  await tx.insert(auditEntries).values({
    cabinetId: actor.cabinetId,
    ...authorOf(actor),
    action,
    subjectId: id,
    subjectName: name,
    detail,
  });
}

function authorOf(actor: Author) {
  if ("system" in actor) return { actor: actor.system, via: "system" as const };
  if ("staff" in actor) return { userId: actor.staff.id, actor: actor.staff.email, via: "support" as const };
  const author = { userId: actor.userId, actor: actor.name };
  if (actor.support) return { ...author, via: "support" as const };
  return { ...author, via: actor.key ? ("api_key" as const) : ("session" as const) };
}
