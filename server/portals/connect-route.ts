import { and, eq, inArray } from "drizzle-orm";
import { z } from "zod";
import { transaction, type Transaction } from "@/db/client";
import { newId } from "@/db/id";
import { mirrors, routes } from "@/db/schema/portals";
import type { Actor } from "@/server/access/actor";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { lockCabinet } from "@/server/cabinets/load";
import { notFound, Refusal } from "@/server/foundations/refusal";
import { requirePromptsKept } from "./closed-prompts";
import { requirePro } from "./gate";
import { loadMirror, requireOpens, type SeenMirror } from "./load";
import { inForce, isGone, shownPort } from "./mirrors";

export const connectRoute = defineUseCase({
  summary:
    "Draws a route from one mirror to another. Both need the same data type. Drawing it again changes nothing.",
  needs: "build",
  input: z.object({ from: idSchema, to: idSchema }),
  output: z.object({ id: z.string() }),
  run: (actor, { from, to }) => transaction(async (tx) => ({ id: await drawRoute(tx, actor, from, to) })),
});

export async function drawRoute(
  tx: Transaction,
  actor: Actor,
  fromId: string,
  toId: string,
): Promise<string> {
  // Publishing holds this lock too, so neither end can be retyped between the check and the route.
  await lockCabinet(tx, actor.cabinetId);
  await requirePro(tx, actor.cabinetId, "Drawing a route");
  // A save that drops one of these ports then waits to delete its mirror.
  const areEnds = and(eq(mirrors.cabinetId, actor.cabinetId), inArray(mirrors.id, [fromId, toId]));
  await tx.select({ id: mirrors.id }).from(mirrors).where(areEnds).for("key share");
  const from = await loadMirror(tx, actor, fromId);
  const to = await loadMirror(tx, actor, toId);
  if (isGone(from.mirror) || isGone(to.mirror)) throw notFound("mirror");
  requireOpens(to, "draw a route into it");
  requireOpens(from, "draw a route out of it");
  requireFit(from, to);

  const pair = { cabinetId: actor.cabinetId, fromId, toId };
  const known = await tx
    .select({ id: routes.id })
    .from(routes)
    .where(and(eq(routes.fromId, fromId), eq(routes.toId, toId)));
  if (known[0]) return known[0].id;
  const id = newId();
  await tx.insert(routes).values({ ...pair, id });
  await requirePromptsKept(tx, { cabinetId: actor.cabinetId, id: from.mirror.pipelineId, name: from.name });
  await audit(tx, actor, "route.create", { id, name: nameOfRoute(from, to) });
  return id;
}

function requireFit(from: SeenMirror, to: SeenMirror): void {
  if (from.mirror.id === to.mirror.id)
    throw new Refusal("invalid", "A route can't lead from a mirror to itself. Choose another mirror.");

  for (const portOf of [shownPort, inForce]) {
    const [sent, taken] = [portOf(from.mirror).dataType, portOf(to.mirror).dataType];
    if (sent === taken) continue;
    const fix =
      portOf === inForce ? "Publish the change of data type first." : "Give both the same data type.";
    throw new Refusal(
      "invalid",
      `${nameOf(from)} carries ${sent}, and ${nameOf(to)} carries ${taken}. ${fix}`,
      {
        code: "type_mismatch",
      },
    );
  }
}

function nameOf({ mirror, name }: SeenMirror): string {
  return `"${shownPort(mirror).name}" of "${name}"`;
}

export function nameOfRoute(from: SeenMirror, to: SeenMirror): string {
  return `${nameOf(from)} → ${nameOf(to)}`;
}
