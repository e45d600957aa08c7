import { asc, eq } from "drizzle-orm";
import { db } from "@/db/client";
import { journal, runs } from "@/db/schema/runs";
import { unpack } from "@/server/runtime/journal/packed";

type Step = [type: string, config: object];

/** A document with one webhook, and these nodes in a row after it. Their ids are `step1`, `step2`… */
export function hookDocument(webhook: object, ...steps: Step[]) {
  const receivers = [{ id: "hook", kind: "webhook", config: webhook }];
  const nodes = steps.map(([type, config], index) => ({ id: `step${index + 1}`, type, config }));
  return {
    nodes: [{ id: "start", type: "start", config: { receivers } }, ...nodes],
    links: nodes.map(({ id }, index) => ({ from: nodes[index - 1]?.id ?? "start", to: id })),
  };
}

/** A pipeline's runs as they are stored, oldest first. */
export function storedRuns(pipelineId: string) {
  return db().select().from(runs).where(eq(runs.pipelineId, pipelineId)).orderBy(asc(runs.position));
}

export async function storedEntries(runId: string) {
  const rows = await db().select().from(journal).where(eq(journal.runId, runId)).orderBy(asc(journal.seq));
  return rows.flatMap((row) => unpack(row.entries));
}
