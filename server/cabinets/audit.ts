import type { Executor } from "@/db/client";
import { auditEntries } from "@/db/schema/cabinets";
import type { Actor } from "@/server/access/actor";

export type AuditDetail = Record<string, string | number | boolean | null | undefined>;

/** What was acted on, and any plain facts about the change. Never a secret or a payload. */
export type AuditSubject = { id?: string; name?: string } & AuditDetail;

/** A change that no member made. */
export interface SystemActor {
  cabinetId: string;
  system: "Operator" | "Stripe" | "Portico";
}

/** `action` is `subject.verb`, such as `pipeline.publish`. */
export async function audit(
  tx: Executor,
  actor: Actor | SystemActor,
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

function authorOf(actor: Actor | SystemActor) {
  if ("system" in actor) return { actor: actor.system, via: "system" as const };
  const via = actor.key ? ("api_key" as const) : ("session" as const);
  return { userId: actor.userId, actor: actor.name, via };
}
