import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { transaction } from "@/db/client";
import { heldMessages } from "@/db/schema/channels";
import { endpoints } from "@/db/schema/pipelines";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { raiseEpoch } from "@/server/cabinets/epoch";
import { reconnectBots } from "@/server/channels/telegram/plan";
import { notFound } from "@/server/foundations/refusal";
import { localIdSchema } from "@/server/graph/document";
import { receiversOf } from "@/server/graph/receivers";
import { endpointsOf, hasUrl, newEndpointToken, receiverSchema, urlOfEndpoint } from "./endpoints";
import { lockPipeline } from "./load";

export const replaceUrl = defineUseCase({
  summary: "Gives a receiver a new URL. The old one stops working at once, with no publish.",
  needs: "build",
  input: z.object({ id: idSchema, receiver: localIdSchema }),
  output: receiverSchema,
  run: (actor, { id, receiver }) =>
    transaction(async (tx) => {
      const pipeline = await lockPipeline(tx, actor, id);
      const ofReceiver = and(endpointsOf(pipeline), eq(endpoints.receiverId, receiver));
      const [old] = await tx.select().from(endpoints).where(ofReceiver);
      const inDraft = receiversOf(pipeline.draft).find((entry) => entry.id === receiver);
      const kind = [inDraft?.kind, old?.kind].find((each) => each && hasUrl(each));
      if (!old || !kind) throw notFound("receiver with a URL");

      const token = newEndpointToken();
      await tx.update(endpoints).set({ token }).where(ofReceiver);
      await tx.update(heldMessages).set({ token }).where(eq(heldMessages.token, old.token));
      await raiseEpoch(tx, pipeline.cabinetId);
      if (old.kind === "telegram") await reconnectBots(tx, pipeline);
      await audit(tx, actor, "pipeline.replace_url", { id, name: pipeline.name, receiver });
      return { id: receiver, kind, url: urlOfEndpoint(token) };
    }),
});
