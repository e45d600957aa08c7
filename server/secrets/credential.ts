import { and, eq } from "drizzle-orm";
import { z } from "zod";
import type { Executor, Transaction } from "@/db/client";
import { credentials } from "@/db/schema/secrets";
import type { Actor } from "@/server/access/actor";
import { timeSchema } from "@/server/access/schemas";
import { notFound } from "@/server/foundations/refusal";
import type { Binding } from "./seal";

export const credentialKinds = ["bearer", "basic", "header", "query", "url"] as const;
export type CredentialKind = (typeof credentialKinds)[number];

/** How a credential's secret goes into a request. With `url`, the secret is the whole address. */
export type CredentialUse =
  | { kind: "bearer" | "url" }
  | { kind: "basic"; username: string }
  | { kind: "header" | "query"; parameter: string };

export type CredentialRow = typeof credentials.$inferSelect;

export const credentialSchema = z.object({
  id: z.string(),
  name: z.string(),
  origin: z.string(),
  kind: z.enum(credentialKinds),
  username: z.string().optional(),
  parameter: z.string().optional(),
  updatedAt: timeSchema,
});

export function describeCredential(
  row: Omit<CredentialRow, "sealed" | "createdAt">,
): z.input<typeof credentialSchema> {
  const { id, name, origin, use, updatedAt } = row;
  return { id, name, origin, ...use, updatedAt };
}

export function credentialBinding(row: Pick<CredentialRow, "cabinetId" | "id" | "origin">): Binding {
  return ["credential", row.cabinetId, row.id, row.origin];
}

export function selectCredential(executor: Executor, cabinetId: string, id: string) {
  return executor
    .select()
    .from(credentials)
    .where(and(eq(credentials.cabinetId, cabinetId), eq(credentials.id, id)));
}

export async function lockCredential(tx: Transaction, actor: Actor, id: string): Promise<CredentialRow> {
  const [row] = await selectCredential(tx, actor.cabinetId, id).for("no key update");
  if (!row) throw notFound("credential");
  return row;
}
