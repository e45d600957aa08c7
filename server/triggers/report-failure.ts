import { and, eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { endpoints, pipelines } from "@/db/schema/pipelines";
import { runs } from "@/db/schema/runs";
import type { ValueObject } from "@/server/expressions/value";
import { settings } from "@/server/foundations/settings";
import type { FailureReport } from "@/server/receivers/failure";
import { startChild } from "@/server/runtime/child";
import { outwardError } from "@/server/runtime/closed";
import type { Run, RunError, RunRef } from "@/server/runtime/run";
import { isRun, runOf } from "@/server/runtime/store/rows";

/** Starts the failure receivers that listen for this run's pipeline, in the transaction that ends the run. */
export async function reportFailure(tx: Transaction, failed: RunRef, error: RunError): Promise<void> {
  const listeners = await tx
    .select({ endpoint: endpoints, versionId: pipelines.publishedId })
    .from(endpoints)
    .innerJoin(pipelines, eq(pipelines.id, endpoints.pipelineId))
    .where(
      and(
        eq(endpoints.kind, "failure"),
        eq(endpoints.cabinetId, failed.cabinetId),
        eq(pipelines.paused, false),
      ),
    );
  if (listeners.length === 0) return;

  const [row] = await tx
    .select({ run: runs, name: pipelines.name, closed: pipelines.closed })
    .from(runs)
    .innerJoin(pipelines, eq(pipelines.id, runs.pipelineId))
    .where(isRun(failed));
  if (!row) return;

  const run = runOf(row.run);
  const { code, message, node = "" } = outwardError(row, error);
  const body: FailureReport = {
    run: run.id,
    url: `${settings().url}/runs/${run.id}`,
    pipeline: { id: run.pipelineId, name: row.name },
    error: { code, message, node },
  };
  for (const { endpoint, versionId } of listeners) {
    if (!versionId || !hears(endpoint, run)) continue;
    await startChild(tx, run, {
      pipelineId: endpoint.pipelineId,
      versionId,
      receiver: { id: endpoint.receiverId, kind: "failure" },
      input: { body },
      options: { conversation: undefined },
    });
  }
}

/** No pipeline hears of a failure that it led to, nor of a failed report, or one failure could start runs for ever. */
function hears(
  { pipelineId, config }: { pipelineId: string; config: ValueObject | null },
  run: Run,
): boolean {
  const ledToIt = [...(run.options.chain ?? []), run.pipelineId].includes(pipelineId);
  if (run.mode !== "real" || run.receiver.kind === "failure" || ledToIt) return false;
  const chosen = config?.pipelines;
  return !Array.isArray(chosen) || chosen.length === 0 || chosen.includes(run.pipelineId);
}
