import { eq } from "drizzle-orm";
import { z } from "zod";
import { transaction } from "@/db/client";
import { credentials } from "@/db/schema/secrets";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { raiseEpoch } from "@/server/cabinets/epoch";
import { lockCredential } from "./credential";

export const removeCredential = defineUseCase({
  summary: "Wipes a credential at once, even one in use: a secret that has leaked can't wait for a publish.",
  needs: "build",
  input: z.object({ id: idSchema }),
  output: z.object({ id: z.string() }),
  run: (actor, { id }) =>
    transaction(async (tx) => {
      const { name, origin } = await lockCredential(tx, actor, id);
      await tx.delete(credentials).where(eq(credentials.id, id));
      await raiseEpoch(tx, actor.cabinetId);
      await audit(tx, actor, "credential.delete", { id, name, origin });
      return { id };
    }),
});
