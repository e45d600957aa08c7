import { z } from "zod";
import { transaction } from "@/db/client";
import { newId } from "@/db/id";
import { credentials } from "@/db/schema/secrets";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { credentialBinding, credentialSchema, describeCredential } from "./credential";
import { credentialFields, readOrigin, readSecret, readUse, refuseField } from "./credential-input";
import { seal } from "./seal";

export const createCredential = defineUseCase({
  summary: "Saves a secret for one origin, which any HTTP call in the cabinet can then use there.",
  needs: "build",
  input: z.object(credentialFields),
  output: credentialSchema,
  run(actor, input) {
    const secret = readSecret(input);
    if (!secret) throw refuseField("secret", "It is empty.", "Type or paste it.");
    const origin = input.kind === "url" ? readOrigin("secret", secret) : readOrigin("origin", input.origin);
    const row = {
      id: newId(),
      cabinetId: actor.cabinetId,
      name: input.name,
      origin,
      use: readUse(input),
      updatedAt: new Date(),
    };

    return transaction(async (tx) => {
      await tx.insert(credentials).values({ ...row, sealed: seal(secret, credentialBinding(row)) });
      await audit(tx, actor, "credential.create", { id: row.id, name: row.name, origin });
      return describeCredential(row);
    });
  },
});
