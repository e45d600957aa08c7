import { and, eq, inArray, isNull, notExists, notInArray, or, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { newId } from "@/db/id";
import { messages, mirrors, routes, versionPorts } from "@/db/schema/portals";
import { contracts } from "@/server/contracts";
import { settings } from "@/server/foundations/settings";
import type { PipelineDocument } from "@/server/graph/document";
import { matchMirrors, type OwnMirror } from "@/server/graph/mirrors";
import { portsOf, type Port } from "@/server/graph/ports";
import { sameValue } from "@/server/graph/same-value";
import { reachableNodes } from "@/server/graph/tree";
import type { PipelineRef } from "@/server/secrets/place";
import { loadOwnMirrors, mirrorsOf } from "./mirrors";

/**
 * Makes the pipeline's mirrors follow its draft. One that leaves the draft keeps its routes until the next
 * publish, so undoing a deletion brings them back. The caller holds the pipeline's lock.
 */
export async function reflectDraft(
  tx: Transaction,
  pipeline: PipelineRef,
  draft: PipelineDocument,
): Promise<void> {
  // That edition sees no portals, and must leave the mirrors of a database that the other one has used.
  if (settings().edition === "open") return;
  const known = await loadOwnMirrors(tx, pipeline);
  const reflected = await findOrMake(tx, pipeline, portsOf(contracts(), draft.nodes), known);
  if (known.length === 0 && reflected.length === 0) return;

  for (const { id, port, latest } of reflected) {
    if (!sameValue(port, latest)) await tx.update(mirrors).set({ latest: port }).where(eq(mirrors.id, id));
  }
  const inDraft = sql<boolean>`(${inArray(mirrors.id, idsOf(reflected))})`;
  await tx
    .update(mirrors)
    .set({ inDraft })
    .where(and(mirrorsOf(pipeline), sql`${mirrors.inDraft} <> ${inDraft}`));
  await removeUnused(tx, pipeline);
}

/** Makes a version's ports the live ones. Mirrors that are gone now lose their routes. */
export async function reflectLive(
  tx: Transaction,
  pipeline: PipelineRef,
  version: { id: string; document: PipelineDocument },
): Promise<void> {
  const reflected = await bindPorts(tx, pipeline, version);
  for (const { id, port } of reflected) {
    await tx
      .update(mirrors)
      .set({ live: port, receiverId: port.receiverId ?? null })
      .where(eq(mirrors.id, id));
  }
  await tx
    .update(mirrors)
    .set({ live: null, receiverId: null })
    .where(and(mirrorsOf(pipeline), notInArray(mirrors.id, idsOf(reflected))));

  const gone = tx.select({ id: mirrors.id }).from(mirrors).where(goneOf(pipeline));
  await tx
    .delete(routes)
    .where(
      and(
        eq(routes.cabinetId, pipeline.cabinetId),
        or(inArray(routes.fromId, gone), inArray(routes.toId, gone)),
      ),
    );
}

/** Records which mirror each port of a version stands for. */
export async function bindPorts(
  tx: Transaction,
  pipeline: PipelineRef,
  version: { id: string; document: PipelineDocument },
): Promise<Reflected[]> {
  const ports = portsOf(contracts(), reachableNodes(version.document));
  if (ports.length === 0) return [];

  const reflected = await findOrMake(tx, pipeline, ports, await loadOwnMirrors(tx, pipeline));
  const bound = { cabinetId: pipeline.cabinetId, versionId: version.id };
  await tx
    .insert(versionPorts)
    .values(reflected.map(({ id, port }) => ({ ...bound, port: port.name, mirrorId: id })))
    .onConflictDoUpdate({
      target: [versionPorts.versionId, versionPorts.port],
      set: { mirrorId: sql`excluded.mirror_id` },
    });
  return reflected;
}

interface Reflected {
  id: string;
  port: Port;
  latest: Port;
}

async function findOrMake(
  tx: Transaction,
  { cabinetId, id: pipelineId }: PipelineRef,
  ports: Port[],
  known: OwnMirror[],
): Promise<Reflected[]> {
  const matched = matchMirrors(ports, known);
  const reflected = ports.map((port) => ({
    ...(matched.get(port.name) ?? { id: newId(), latest: port }),
    port,
  }));
  const made = reflected
    .filter(({ port }) => !matched.has(port.name))
    .map(({ id, latest }) => ({ id, cabinetId, pipelineId, latest, inDraft: false }));
  if (made.length > 0) await tx.insert(mirrors).values(made);
  return reflected;
}

function idsOf(reflected: Reflected[]): string[] {
  return reflected.map(({ id }) => id);
}

function goneOf(pipeline: PipelineRef) {
  return and(mirrorsOf(pipeline), eq(mirrors.inDraft, false), isNull(mirrors.live));
}

/** A mirror that is gone stays for as long as a route, a version or a message has it. */
async function removeUnused(tx: Transaction, pipeline: PipelineRef): Promise<void> {
  const users = [
    tx
      .select()
      .from(routes)
      .where(or(eq(routes.fromId, mirrors.id), eq(routes.toId, mirrors.id))),
    tx.select().from(versionPorts).where(eq(versionPorts.mirrorId, mirrors.id)),
    tx.select().from(messages).where(eq(messages.mirrorId, mirrors.id)),
  ];
  await tx.delete(mirrors).where(and(goneOf(pipeline), ...users.map(notExists)));
}
