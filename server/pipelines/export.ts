import { z } from "zod";
import { db } from "@/db/client";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { contracts } from "@/server/contracts";
import { documentSchema } from "@/server/graph/document";
import { liftSecrets } from "@/server/secrets/lift";
import { carriedBy, carriedFields } from "./carried";
import { loadPipeline } from "./load";

export const exportPipeline = defineUseCase({
  summary:
    "The draft as a file, without secrets or knowledge files. It is also a body for `POST /pipelines`.",
  needs: "read",
  input: z.object({ id: idSchema }),
  output: z.object({ name: z.string(), document: documentSchema, ...carriedFields }),
  async run(actor, { id }) {
    const pipeline = await loadPipeline(db(), actor, id);
    const { document } = liftSecrets(contracts(), pipeline.draft);
    return { name: pipeline.name, document, ...(await carriedBy(db(), pipeline)) };
  },
});
