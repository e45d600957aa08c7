import { and, eq, inArray } from "drizzle-orm";
import { z } from "zod";
import { transaction, type Transaction } from "@/db/client";
import { pipelines } from "@/db/schema/pipelines";
import { runs } from "@/db/schema/runs";
import { defineUseCase, idSchema } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { raiseEpoch } from "@/server/cabinets/epoch";
import { releaseMirrors } from "@/server/portals/release";
import { releaseBots } from "@/server/channels/telegram/plan";
import { Refusal } from "@/server/refusal";
import { cancelRun } from "@/server/runtime/end";
import { hasEnded, runStatuses } from "@/server/runtime/run";
import { callersOf } from "./live-references";
import { lockPipeline, type Pipeline } from "./load";

export const removePipeline = defineUseCase({
  summary:
    "Deletes a pipeline with its versions, secrets and runs. Refused while a published pipeline calls it.",
  needs: "build",
  input: z.object({ id: idSchema }),
  output: z.object({ id: z.string() }),
  run: (actor, { id }) =>
    transaction(async (tx) => {
      const pipeline = await lockPipeline(tx, actor, id);
      // This takes the cabinet's lock, so no caller can be published between the check and the delete.
      await raiseEpoch(tx, actor.cabinetId);

      const callers = await callersOf(tx, pipeline);
      if (callers.length > 0) {
        const names = callers.map((caller) => `"${caller.name}"`).join(", ");
        throw new Refusal(
          "conflict",
          `"${pipeline.name}" is called by the published version of ${names}. Remove the call and publish again, then delete it.`,
          { code: "in_use" },
        );
      }

      await releaseMirrors(tx, pipeline);
      await cancelUnfinishedRuns(tx, pipeline);
      await releaseBots(tx, pipeline);
      await tx.delete(pipelines).where(eq(pipelines.id, id));
      await audit(tx, actor, "pipeline.delete", { id, name: pipeline.name });
      return { id };
    }),
});

/** Whoever waits for one, a caller or another run, hears that it ended. */
async function cancelUnfinishedRuns(tx: Transaction, pipeline: Pipeline): Promise<void> {
  const unfinished = await tx
    .select({ id: runs.id, cabinetId: runs.cabinetId })
    .from(runs)
    .where(
      and(
        eq(runs.pipelineId, pipeline.id),
        inArray(
          runs.status,
          runStatuses.filter((status) => !hasEnded(status)),
        ),
      ),
    );
  for (const run of unfinished) await cancelRun(tx, run);
}
