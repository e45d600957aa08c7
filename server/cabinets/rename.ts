import { eq } from "drizzle-orm";
import { z } from "zod";
import { transaction } from "@/db/client";
import { cabinets } from "@/db/schema/cabinets";
import { lineSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "./audit";

export const renameCabinet = defineUseCase({
  summary: "Rename the cabinet.",
  needs: "administer",
  input: z.object({ name: lineSchema(120) }),
  output: z.object({}),
  run: (actor, { name }) =>
    transaction(async (tx) => {
      await tx.update(cabinets).set({ name }).where(eq(cabinets.id, actor.cabinetId));
      await audit(tx, actor, "cabinet.rename", { id: actor.cabinetId, name });
      return {};
    }),
});
