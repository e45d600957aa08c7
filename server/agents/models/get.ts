import { z } from "zod";
import { db } from "@/db/client";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { describeModel, loadModel, modelSchema } from "./load";

export const getModel = defineUseCase({
  summary: "Reads one model, without its key.",
  needs: "read",
  input: z.object({ id: idSchema }),
  output: modelSchema,
  run: async (actor, { id }) => describeModel(await loadModel(db(), actor, id)),
});
