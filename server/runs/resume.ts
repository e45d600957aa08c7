import { z } from "zod";
import { transaction } from "@/db/client";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { Refusal } from "@/server/foundations/refusal";
import { resumeRun } from "@/server/runtime/resume";
import { uncountRun } from "./counts";
import { loadRun } from "./load";
import { startedSchema } from "./summary";

export const resume = defineUseCase({
  summary: "Goes on with a failed or cancelled run. The steps that succeeded aren't done again.",
  needs: "build",
  input: z.object({ id: idSchema }),
  output: startedSchema,
  run: (actor, { id }) =>
    transaction(async (tx) => {
      const { run, pipeline } = await loadRun(tx, actor, id);
      await uncountRun(tx, run);
      if (!(await resumeRun(tx, run))) {
        throw new Refusal(
          "conflict",
          "Only a failed or cancelled run can be resumed. To run this one again, replay it.",
        );
      }
      await audit(tx, actor, "run.resume", { id, name: pipeline.name });
      return { run: id };
    }),
});
