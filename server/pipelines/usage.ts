import { and, inArray } from "drizzle-orm";
import { z } from "zod";
import { db, type Executor, type Transaction } from "@/db/client";
import { pipelines } from "@/db/schema/pipelines";
import type { Actor } from "@/server/access/actor";
import { lockCabinet } from "@/server/cabinets/load";
import { Refusal } from "@/server/foundations/refusal";
import type { ReferenceKind } from "@/server/graph/contract";
import type { Named } from "@/server/graph/references";
import { usersOf } from "./live-references";
import { opensFor } from "./load";

export const usedByField = { usedBy: z.array(z.object({ id: z.string(), name: z.string() })) };

/** Adds to each item the pipelines whose published version uses it, but for closed canvases. */
export async function withUsers<Item extends { id: string }>(
  actor: Actor,
  kind: ReferenceKind,
  items: Item[],
) {
  const ids = items.map((item) => item.id);
  const users = await openedBy(db(), actor, await usersOf(db(), actor.cabinetId, kind, ids));
  return items.map((item) => ({ ...item, usedBy: users.filter((user) => user.targetId === item.id) }));
}

/** It takes the cabinet's lock, so nothing that uses the thing can be published before it is deleted. */
export async function requireUnused(tx: Transaction, actor: Actor, kind: ReferenceKind, { id, name }: Named) {
  await lockCabinet(tx, actor.cabinetId);
  const users = await usersOf(tx, actor.cabinetId, kind, [id]);
  if (users.length === 0) return;
  const opened = await openedBy(tx, actor, users);
  const names = [
    ...new Set(users.map((user) => (opened.includes(user) ? `"${user.name}"` : "a closed canvas"))),
  ].join(", ");
  throw new Refusal(
    "conflict",
    `"${name}" is used by the published version of ${names}. Choose another ${kind} there and publish, then delete it.`,
    { code: "in_use" },
  );
}

async function openedBy<User extends Named>(
  executor: Executor,
  actor: Actor,
  users: User[],
): Promise<User[]> {
  const rows = await executor
    .select({ id: pipelines.id })
    .from(pipelines)
    .where(and(opensFor(actor), inArray(pipelines.id, [...new Set(users.map(({ id }) => id))])));
  const opened = new Set(rows.map(({ id }) => id));
  return users.filter(({ id }) => opened.has(id));
}
