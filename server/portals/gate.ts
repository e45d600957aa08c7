import type { Executor } from "@/db/client";
import { planOf } from "@/server/billing/plans";
import { loadCabinet } from "@/server/cabinets/load";
import { contracts } from "@/server/contracts";
import { Refusal } from "@/server/foundations/refusal";
import { settings } from "@/server/foundations/settings";
import type { PipelineDocument } from "@/server/graph/document";
import { addsProPart } from "@/server/graph/pro-parts";
import { StepFailure } from "@/server/nodes/failure";

/** What decides a cabinet's plan. A step reads it in the statement that it makes anyway. */
export type PlanRow = Parameters<typeof planOf>[0];
export const PLAN_COLUMNS = `cabinets.plan, cabinets.trial_ends_at as "trialEndsAt"`;

const ABSENT = "The open edition has no portals, Routes or closed canvases.";

export function requireCloud(): void {
  if (settings().edition === "open") throw new Refusal("not_found", ABSENT);
}

/** `what` begins a sentence: "Drawing a route". */
export async function requirePro(executor: Executor, cabinetId: string, what: string): Promise<void> {
  requireCloud();
  if (planOf(await loadCabinet(executor, cabinetId)).pro) return;
  throw new Refusal("plan", `${what} needs the PRO plan. Upgrade the cabinet in Settings.`, {
    code: "plan_required",
  });
}

export async function requireProToAdd(
  executor: Executor,
  cabinetId: string,
  before: PipelineDocument,
  after: PipelineDocument,
): Promise<void> {
  if (addsProPart(contracts(), before, after)) await requirePro(executor, cabinetId, "Adding a portal");
}

export function failWithoutPro(cabinet: PlanRow | undefined): asserts cabinet {
  if (settings().edition === "open")
    throw new StepFailure("unknown_type", `${ABSENT} Remove the portal, and publish.`);
  if (cabinet && planOf(cabinet).pro) return;
  throw new StepFailure(
    "plan_required",
    "Portals need the PRO plan. Upgrade the cabinet, then resume this run; its mailboxes are kept until then.",
  );
}
