import { z } from "zod";
import { transaction } from "@/db/client";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { Refusal } from "@/server/foundations/refusal";
import { cancelRun } from "@/server/runtime/end";
import { loadRun } from "./load";
import { startedSchema } from "./summary";

export const cancel = defineUseCase({
  summary: "Cancels a run, and the runs that it is waiting for.",
  needs: "build",
  input: z.object({ id: idSchema }),
  output: startedSchema,
  run: (actor, { id }) =>
    transaction(async (tx) => {
      const { run, pipeline } = await loadRun(tx, actor, id);
      if (!(await cancelRun(tx, run))) throw new Refusal("conflict", "This run has ended already.");
      await audit(tx, actor, "run.cancel", { id, name: pipeline.name });
      return { run: id };
    }),
});
