import { z } from "zod";
import { db } from "@/db/client";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { changeRequestSchema, describeRequest, loadRequest } from "./load";

export const getChangeRequest = defineUseCase({
  summary: "Tells how far the model has got with a change that you asked for.",
  needs: "propose",
  input: z.object({ id: idSchema }),
  output: changeRequestSchema,
  run: async (actor, { id }) => describeRequest(await loadRequest(db(), actor, id)),
});
