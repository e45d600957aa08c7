import { and, eq, isNotNull } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { endpoints, pipelines } from "@/db/schema/pipelines";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { DAY_MS } from "@/server/expressions/durations";
import { loadPipeline, opensFor } from "@/server/pipelines/load";

const SHOWN_MS = DAY_MS;

const refusalSchema = z.object({
  pipeline: z.object({ id: z.string(), name: z.string() }),
  receiver: z.string(),
  at: z.string(),
  status: z.number(),
  message: z.string(),
});

export const listRefusals = defineUseCase({
  summary:
    "Lists each receiver's latest refused call of the last 24 hours, since its pipeline was last published.",
  needs: "read",
  support: "run.list",
  input: z.object({ pipeline: idSchema.optional() }),
  output: z.object({ items: z.array(refusalSchema) }),
  async run(actor, input) {
    const chosen = input.pipeline ? await loadPipeline(db(), actor, input.pipeline) : undefined;
    const rows = await db()
      .select({
        pipeline: { id: pipelines.id, name: pipelines.name },
        receiver: endpoints.receiverId,
        refusal: endpoints.lastRefusal,
      })
      .from(endpoints)
      .innerJoin(pipelines, eq(pipelines.id, endpoints.pipelineId))
      .where(
        and(
          eq(endpoints.cabinetId, actor.cabinetId),
          opensFor(actor),
          chosen && eq(pipelines.id, chosen.id),
          isNotNull(endpoints.lastRefusal),
        ),
      );

    const items = rows
      .flatMap(({ refusal, ...where }) => (refusal ? { ...where, ...refusal } : []))
      .filter(({ at }) => Date.parse(at) > Date.now() - SHOWN_MS);
    return { items: items.sort((one, other) => other.at.localeCompare(one.at)) };
  },
});
