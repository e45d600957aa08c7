import { z } from "zod";
import { db } from "@/db/client";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { notFound } from "@/server/foundations/refusal";
import { credentialSchema, describeCredential, selectCredential } from "./credential";

export const getCredential = defineUseCase({
  summary: "Gives a credential, without its secret.",
  needs: "read",
  input: z.object({ id: idSchema }),
  output: credentialSchema,
  async run(actor, { id }) {
    const [row] = await selectCredential(db(), actor.cabinetId, id);
    if (!row) throw notFound("credential");
    return describeCredential(row);
  },
});
