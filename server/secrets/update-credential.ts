import { eq } from "drizzle-orm";
import { z } from "zod";
import { transaction } from "@/db/client";
import { credentials } from "@/db/schema/secrets";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { raiseEpoch } from "@/server/cabinets/epoch";
import { credentialBinding, credentialSchema, describeCredential, lockCredential } from "./credential";
import { credentialFields, readOrigin, readSecret, readUse, refuseField } from "./credential-input";
import { seal } from "./seal";

export const updateCredential = defineUseCase({
  summary:
    "Changes a credential, for live runs too. With no `secret` it keeps its own; a new origin needs a new one.",
  needs: "build",
  input: z.object(credentialFields).omit({ kind: true }).partial().extend({ id: idSchema }),
  output: credentialSchema,
  run: (actor, input) =>
    transaction(async (tx) => {
      const stored = await lockCredential(tx, actor, input.id);
      const before = describeCredential(stored);
      const { name = before.name, username = before.username, parameter = before.parameter } = input;
      const secret = readSecret({ kind: before.kind, secret: input.secret });

      let { origin } = before;
      if (before.kind !== "url") origin = readOrigin("origin", input.origin ?? origin);
      else if (secret) origin = readOrigin("secret", secret);
      if (origin !== before.origin && !secret) {
        throw refuseField(
          "secret",
          `The saved secret goes only to ${before.origin}.`,
          "Type the one for the new origin.",
        );
      }

      const changes = {
        name,
        origin,
        use: readUse({ kind: before.kind, username, parameter }),
        updatedAt: new Date(),
      };
      const sealed = secret ? seal(secret, credentialBinding({ ...stored, origin })) : stored.sealed;
      await tx
        .update(credentials)
        .set({ ...changes, sealed })
        .where(eq(credentials.id, stored.id));
      await raiseEpoch(tx, actor.cabinetId);
      await audit(tx, actor, "credential.update", {
        id: stored.id,
        name,
        origin,
        replaced: secret !== undefined,
      });
      return describeCredential({ ...stored, ...changes });
    }),
});
