import { and, desc, eq } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { runs } from "@/db/schema/runs";
import { pageSchema } from "@/server/access/paging";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { valueSchema } from "@/server/graph/document";
import { receiversOf } from "@/server/graph/receivers";
import { loadPipeline } from "@/server/pipelines/load";
import { publishedVersion } from "@/server/pipelines/version";
import { receiverTypes } from "@/server/receivers/registry";
import { openReceiver } from "@/server/runtime/open-receiver";

const RECENT_RUNS = 200;

export const listTestReceivers = defineUseCase({
  summary: "Lists the receivers that a test can start at, each with a sample payload and its last run.",
  needs: "read",
  input: z.object({ id: idSchema, version: z.enum(["published", "draft"]).default("published") }),
  output: pageSchema(
    z.object({ id: z.string(), kind: z.string(), sample: valueSchema, lastRun: z.string().nullable() }),
  ),
  async run(actor, { id, version }) {
    const pipeline = await loadPipeline(db(), actor, id);
    const document =
      version === "draft" ? pipeline.draft : (await publishedVersion(db(), pipeline))?.document;
    const recent = await db()
      .select({ id: runs.id, receiver: runs.receiverId })
      .from(runs)
      .where(and(eq(runs.cabinetId, pipeline.cabinetId), eq(runs.pipelineId, pipeline.id)))
      .orderBy(desc(runs.id))
      .limit(RECENT_RUNS);

    const entries = document ? receiversOf(document) : [];
    const known = entries.filter(({ kind }) => receiverTypes.some(({ contract }) => contract.kind === kind));
    return {
      items: known.map((entry) => ({
        ...entry,
        sample: openReceiver(entry).sample(),
        lastRun: recent.find(({ receiver }) => receiver === entry.id)?.id ?? null,
      })),
    };
  },
});
