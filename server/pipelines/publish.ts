import { z } from "zod";
import { transaction } from "@/db/client";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { goLive, publishedSchema } from "./go-live";
import { lockPipeline, requireRevision } from "./load";
import { draftContent, messageSchema } from "./version";

export const publish = defineUseCase({
  summary:
    "Validates the draft and makes it the version that new runs use. With `revision`, only that draft.",
  needs: "build",
  input: z.object({ id: idSchema, message: messageSchema, revision: z.number().int().optional() }),
  output: publishedSchema,
  run: (actor, { id, message, revision }) =>
    transaction(async (tx) => {
      const pipeline = await lockPipeline(tx, actor, id);
      requireRevision(pipeline, revision);
      return goLive(tx, actor, pipeline, { ...(await draftContent(tx, pipeline)), message });
    }),
});
