import { z } from "zod";
import { db } from "@/db/client";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { valueSchema } from "@/server/graph/document";
import { openReceiver } from "@/server/runtime/open-receiver";
import { runOf } from "@/server/runtime/store/rows";
import { loadRun } from "./load";
import { sameReceiver } from "./replay";

export const getRunPayload = defineUseCase({
  summary: "Reads a run's input as the payload that a test or a replay takes.",
  needs: "read",
  support: "run.view",
  input: z.object({ id: idSchema }),
  output: z.object({ payload: valueSchema, headers: valueSchema.optional(), query: valueSchema.optional() }),
  async run(actor, { id }) {
    const { run, version } = await loadRun(db(), actor, id);
    const receiver = openReceiver(sameReceiver(runOf(run), version.document));
    return { payload: receiver.payloadOf(run.input), headers: run.input.headers, query: run.input.query };
  },
});
