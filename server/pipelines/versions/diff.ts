import { z } from "zod";
import { db } from "@/db/client";
import { defineUseCase } from "@/server/access/use-case";
import { diffSchema } from "@/server/graph/diff";
import { showSecrets } from "@/server/secrets/show";
import { loadPipeline } from "../load";
import { diffContents, draftContent, findVersion, versionFields, type Content } from "../version";

export const diffVersion = defineUseCase({
  summary: "What changed from a version to the draft. Moving a node is no change.",
  needs: "read",
  support: "pipeline.view",
  input: z.object(versionFields),
  output: diffSchema,
  async run(actor, input) {
    const pipeline = await loadPipeline(db(), actor, input.id);
    const shown = async (content: Content) => ({
      ...content,
      ...(await showSecrets(db(), pipeline, content)),
    });
    const from = await shown(await findVersion(db(), pipeline, input.version));
    return diffContents(from, await shown(await draftContent(db(), pipeline)));
  },
});
