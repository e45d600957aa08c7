import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { transaction } from "@/db/client";
import { apiKeys } from "@/db/schema/cabinets";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { notFound } from "@/server/foundations/refusal";
import { audit } from "../audit";

export const revokeApiKey = defineUseCase({
  summary: "Revoke an API key. Its next request is refused.",
  needs: "administer",
  input: z.object({ id: idSchema }),
  output: z.object({}),
  run: (actor, { id }) =>
    transaction(async (tx) => {
      const [key] = await tx
        .delete(apiKeys)
        .where(and(eq(apiKeys.cabinetId, actor.cabinetId), eq(apiKeys.id, id)))
        .returning();
      if (!key) throw notFound("API key");
      await audit(tx, actor, "api_key.revoke", { id, name: key.name });
      return {};
    }),
});
