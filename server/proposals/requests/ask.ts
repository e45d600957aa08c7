import { z } from "zod";
import { transaction } from "@/db/client";
import { changeRequests } from "@/db/schema/proposals";
import { idSchema, lineSchema } from "@/server/access/schemas";
import { throttle } from "@/server/access/throttle";
import { defineUseCase } from "@/server/access/use-case";
import { loadModel } from "@/server/agents/models/load";
import { audit } from "@/server/cabinets/audit";
import { loadPipeline } from "@/server/pipelines/load";
import { changeRequestSchema } from "./load";
import { workOn } from "./work";

const RATE = { perSecond: 1 / 10, burst: 20 };

export const askForChange = defineUseCase({
  summary:
    "Has one of the cabinet's models turn a description into a proposal. It answers at once, and works on.",
  // It spends the cabinet's tokens, which a key that may only propose can't.
  needs: "build",
  input: z.object({ id: idSchema, model: idSchema, text: lineSchema(5000) }),
  output: changeRequestSchema,
  async run(actor, { id, text, model: modelId }) {
    const { request, model } = await transaction(async (tx) => {
      const pipeline = await loadPipeline(tx, actor, id);
      const model = await loadModel(tx, actor, modelId);
      throttle("requests for a change", actor.cabinetId, RATE);
      const [request] = await tx
        .insert(changeRequests)
        .values({ cabinetId: actor.cabinetId, pipelineId: id, userId: actor.userId, text, steps: [] })
        .returning();
      if (!request) throw new Error("An insert returned no row.");
      await audit(tx, actor, "pipeline.ask_for_change", { id, name: pipeline.name, model: model.name });
      return { request, model };
    });
    void workOn(actor, request, model);
    return request;
  },
});
