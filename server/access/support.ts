import { and, desc, eq, gt } from "drizzle-orm";
import { db } from "@/db/client";
import { auditEntries } from "@/db/schema/cabinets";
import { supportGrants } from "@/db/schema/support";
import { audit } from "@/server/cabinets/audit";
import { Refusal } from "@/server/foundations/refusal";
import type { Actor } from "./actor";
import type { Person } from "./person";

/** A page that is open keeps asking for the same thing. Within this time, that is one look. */
const SAME_LOOK_MS = 30_000;
const RECENT_ENTRIES = 20;

export async function liveGrant(cabinetId: string) {
  const [grant] = await db()
    .select()
    .from(supportGrants)
    .where(and(eq(supportGrants.cabinetId, cabinetId), gt(supportGrants.expiresAt, new Date())));
  return grant;
}

export async function supportActor(person: Person, cabinetId: string): Promise<Actor | undefined> {
  const grant = person.staff ? await liveGrant(cabinetId) : undefined;
  if (!grant) return undefined;
  const { realReplays, closedCanvases, expiresAt } = grant;
  return {
    cabinetId,
    userId: person.id,
    name: person.email,
    role: "viewer",
    support: { realReplays, closedCanvases, expiresAt },
  };
}

export function notForSupport(): Refusal {
  return new Refusal("forbidden", "Support access covers reading pipelines and runs, and replaying runs.");
}

/** Call it wherever support staff can start a run. */
export function authorizeMode(actor: Actor, mode: "real" | "simulation"): void {
  if (mode === "real" && actor.support && !actor.support.realReplays) {
    throw new Refusal(
      "forbidden",
      "This grant allows simulated replays only. Simulate it, or ask an admin of the cabinet to allow real ones.",
    );
  }
}

export async function recordLook(actor: Actor, action: string, input: unknown): Promise<void> {
  const id = input instanceof Object && "id" in input ? String(input.id) : undefined;
  const recent = await db()
    .select()
    .from(auditEntries)
    .where(eq(auditEntries.cabinetId, actor.cabinetId))
    .orderBy(desc(auditEntries.id))
    .limit(RECENT_ENTRIES);
  const isRecorded = recent.some(
    (entry) =>
      entry.userId === actor.userId &&
      entry.action === action &&
      entry.subjectId === (id ?? null) &&
      Date.now() - entry.createdAt.getTime() < SAME_LOOK_MS,
  );
  if (!isRecorded) await audit(db(), actor, action, { id });
}
