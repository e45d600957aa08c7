import { eq } from "drizzle-orm";
import { transaction, type Executor } from "@/db/client";
import { cabinets } from "@/db/schema/cabinets";
import { audit, type SystemActor } from "@/server/cabinets/audit";
import { raiseEpoch } from "@/server/cabinets/epoch";
import { lockCabinet, type Cabinet } from "@/server/cabinets/load";

/** The operator's command. It ends a trial too, so "free" means free. */
export function setPlan(input: { cabinet: string; plan: Cabinet["plan"] }): Promise<void> {
  return transaction(async (tx) => {
    await changePlan(tx, await lockCabinet(tx, input.cabinet), input.plan, "Operator");
  });
}

/** The one way in which a plan changes. The cabinet must be locked. */
export async function changePlan(
  tx: Executor,
  cabinet: Cabinet,
  plan: Cabinet["plan"],
  system: SystemActor["system"],
): Promise<void> {
  if (cabinet.plan === plan && !cabinet.trialEndsAt) return;

  const downgradedAt = plan === "free" ? new Date() : null;
  await tx.update(cabinets).set({ plan, trialEndsAt: null, downgradedAt }).where(eq(cabinets.id, cabinet.id));
  await raiseEpoch(tx, cabinet.id);
  const from = cabinet.trialEndsAt ? "trial" : cabinet.plan;
  await audit(tx, { cabinetId: cabinet.id, system }, "plan.change", { from, to: plan });
}
