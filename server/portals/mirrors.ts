import { and, asc, desc, eq, inArray, or, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import type { Executor } from "@/db/client";
import { pipelines } from "@/db/schema/pipelines";
import { mirrors, routes } from "@/db/schema/portals";
import type { FarEnd, OwnMirror } from "@/server/graph/mirrors";
import { sends, type Port } from "@/server/graph/ports";
import type { PipelineRef } from "@/server/secrets/place";

export type Mirror = typeof mirrors.$inferSelect;

export function isGone({ inDraft, live }: Pick<Mirror, "inDraft" | "live">): boolean {
  return !inDraft && !live;
}

/** The settings that messages meet: the published ones, until there are none. */
export function inForce({ live, latest }: Pick<Mirror, "live" | "latest">): Port {
  return live ?? latest;
}

/** The port as Routes shows it: the draft's, so a saved change appears at once. */
export function shownPort(mirror: Pick<Mirror, "inDraft" | "live" | "latest">): Port {
  return mirror.inDraft ? mirror.latest : inForce(mirror);
}

export function mirrorsOf({ cabinetId, id }: PipelineRef) {
  return and(eq(mirrors.cabinetId, cabinetId), eq(mirrors.pipelineId, id));
}

/** Of a row of `routes`: its sender is closed to somebody who opens its recipient. */
const routeOpensWider = sql<boolean>`exists (
  select from mirrors outlet join pipelines sender on sender.id = outlet.pipeline_id,
    mirrors inlet join pipelines recipient on recipient.id = inlet.pipeline_id
  where outlet.id = ${routes.fromId} and inlet.id = ${routes.toId} and sender.closed and (
    not recipient.closed or exists (
      select user_id from canvas_members where pipeline_id = recipient.id
      except select user_id from canvas_members where pipeline_id = sender.id
    )
  )
)`;

/** A pipeline's mirrors with their routes, those that are gone too. Of two that are alike, the likelier is first. */
export async function loadOwnMirrors(executor: Executor, pipeline: PipelineRef): Promise<OwnMirror[]> {
  const own = await executor
    .select({ id: mirrors.id, latest: mirrors.latest, live: mirrors.live })
    .from(mirrors)
    .where(mirrorsOf(pipeline))
    .orderBy(desc(mirrors.inDraft), desc(mirrors.id));
  if (own.length === 0) return [];

  const ids = own.map(({ id }) => id);
  const far = alias(mirrors, "far");
  const outward = and(inArray(routes.fromId, ids), eq(far.id, routes.toId));
  const inward = and(inArray(routes.toId, ids), eq(far.id, routes.fromId));
  const ends = await executor
    .select({ route: routes, far, pipeline: pipelines.name, opensWider: routeOpensWider })
    .from(routes)
    .innerJoin(far, and(sql`${far.id} in (${routes.fromId}, ${routes.toId})`, or(outward, inward)))
    .innerJoin(pipelines, eq(pipelines.id, far.pipelineId))
    .where(eq(routes.cabinetId, pipeline.cabinetId))
    .orderBy(asc(routes.id));

  const byId = new Map(
    own.map((mirror): [string, OwnMirror] => [mirror.id, { ...mirror, leadsTo: [], comesFrom: [] }]),
  );
  for (const { route, far: mirror, ...facts } of ends) {
    if (isGone(mirror)) continue;
    const end = { ...farEnd(mirror), ...facts };
    if (mirror.id === route.toId) byId.get(route.fromId)?.leadsTo.push(end);
    else byId.get(route.toId)?.comesFrom.push(end);
  }
  return [...byId.values()];
}

function farEnd(mirror: Mirror): Omit<FarEnd, "pipeline" | "opensWider"> {
  return {
    pipelineId: mirror.pipelineId,
    port: shownPort(mirror).name,
    dataType: inForce(mirror).dataType,
    sends: mirror.live !== null && sends(mirror.live),
    wakes: mirror.receiverId !== null,
    draftWakes: shownPort(mirror).receiverId !== undefined,
  };
}
