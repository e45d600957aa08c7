import { z } from "zod";
import { transaction } from "@/db/client";
import { defineUseCase } from "@/server/access/use-case";
import { goLive, publishedSchema } from "../go-live";
import { lockPipeline } from "../load";
import { findVersion, messageSchema, versionFields } from "../version";

export const republish = defineUseCase({
  summary: "Publishes an earlier version again, as a new one with today's secrets. The draft stays as it is.",
  needs: "build",
  input: z.object({ ...versionFields, message: messageSchema }),
  output: publishedSchema,
  run: (actor, { id, version, message }) =>
    transaction(async (tx) => {
      const pipeline = await lockPipeline(tx, actor, id);
      const { document, revision, frozen } = await findVersion(tx, pipeline, version);
      return goLive(tx, actor, pipeline, { document, revision, frozen, message, source: version });
    }),
});
