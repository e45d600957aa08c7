import { z } from "zod";
import { db } from "@/db/client";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { keysSchema } from "@/server/graph/trace/step";
import { loadRun } from "./load";

export const getRunInput = defineUseCase({
  summary: "Reads the keys that a run began with, without `input.`.",
  needs: "read",
  support: "run.view",
  input: z.object({ id: idSchema }),
  output: z.object({ input: keysSchema }),
  run: async (actor, { id }) => (await loadRun(db(), actor, id)).run,
});
