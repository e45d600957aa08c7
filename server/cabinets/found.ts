import type { Executor } from "@/db/client";
import { newId } from "@/db/id";
import { cabinets, members } from "@/db/schema/cabinets";
import type { Actor } from "@/server/access/actor";
import { TRIAL_DAYS, type Plan } from "@/server/billing/plans";
import { DAY_MS } from "@/server/expressions/durations";
import { audit } from "./audit";

/** Makes a cabinet, and gives its owner as an actor in it. */
export async function foundCabinet(
  tx: Executor,
  owner: { id: string; name: string },
  { name = `${owner.name}'s cabinet`, plan }: { name?: string; plan: Exclude<Plan["name"], "open"> },
): Promise<Actor> {
  const actor: Actor = { cabinetId: newId(), userId: owner.id, name: owner.name, role: "owner" };
  await tx.insert(cabinets).values({
    id: actor.cabinetId,
    name,
    plan: plan === "pro" ? "pro" : "free",
    trialEndsAt: plan === "trial" ? new Date(Date.now() + TRIAL_DAYS * DAY_MS) : null,
  });
  await tx.insert(members).values({ cabinetId: actor.cabinetId, userId: owner.id, role: "owner" });
  await audit(tx, actor, "cabinet.create", { id: actor.cabinetId, name });
  return actor;
}
