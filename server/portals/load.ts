import { and, eq, sql, type SQL } from "drizzle-orm";
import type { Executor } from "@/db/client";
import { pipelines } from "@/db/schema/pipelines";
import { mirrors } from "@/db/schema/portals";
import type { Actor } from "@/server/access/actor";
import { notFound, Refusal } from "@/server/foundations/refusal";
import { opensFor } from "@/server/pipelines/load";
import { requireCloud } from "./gate";

/** Every member sees every mirror, those of a closed canvas too. `opens` says whether they may look behind it. */
export function selectMirrors(executor: Executor, actor: Actor, where?: SQL) {
  requireCloud();
  const { name, closed, paused } = pipelines;
  return executor
    .select({ mirror: mirrors, name, closed, paused, opens: sql<boolean>`(${opensFor(actor)})` })
    .from(mirrors)
    .innerJoin(pipelines, eq(pipelines.id, mirrors.pipelineId))
    .where(and(eq(mirrors.cabinetId, actor.cabinetId), where));
}

export type SeenMirror = Awaited<ReturnType<typeof selectMirrors>>[number];

export async function loadMirror(executor: Executor, actor: Actor, id: string): Promise<SeenMirror> {
  const [seen] = await selectMirrors(executor, actor, eq(mirrors.id, id));
  if (!seen) throw notFound("mirror");
  return seen;
}

/** `what` ends a sentence: "draw a route into it". */
export function requireOpens({ opens, name }: SeenMirror, what: string): void {
  if (opens) return;
  throw new Refusal(
    "forbidden",
    `"${name}" is a closed canvas. Only its members and the cabinet's admins can ${what}.`,
  );
}
