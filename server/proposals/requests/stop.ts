import { z } from "zod";
import { db } from "@/db/client";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { advanceRequest, changeRequestSchema, loadRequest } from "./load";

export const stopChangeRequest = defineUseCase({
  summary: "Stops the model's work on a change that you asked for. One that has ended stays as it is.",
  needs: "propose",
  input: z.object({ id: idSchema }),
  output: changeRequestSchema,
  async run(actor, { id }) {
    await loadRequest(db(), actor, id);
    await advanceRequest(db(), id, { status: "stopped" });
    return loadRequest(db(), actor, id);
  },
});
