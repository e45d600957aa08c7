import { z } from "zod";
import { transaction, type Executor } from "@/db/client";
import { newId } from "@/db/id";
import { apiKeys } from "@/db/schema/cabinets";
import { keyScopes, type Actor, type KeyScope } from "@/server/access/actor";
import { lineSchema } from "@/server/access/schemas";
import { newToken } from "@/server/access/token";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "../audit";

export async function issueApiKey(tx: Executor, actor: Actor, input: { name: string; scope: KeyScope }) {
  const id = newId();
  const { token, tokenHash } = newToken("ptk_");
  await tx
    .insert(apiKeys)
    .values({ id, cabinetId: actor.cabinetId, userId: actor.userId, tokenHash, ...input });
  await audit(tx, actor, "api_key.create", { id, ...input });
  return { id, key: token };
}

export const createApiKey = defineUseCase({
  summary: "Make an API key. This answer is the only time that it is shown.",
  needs: "administer",
  input: z.object({ name: lineSchema(100), scope: z.enum(keyScopes) }),
  output: z.object({ id: z.string(), key: z.string() }),
  run: (actor, input) => transaction((tx) => issueApiKey(tx, actor, input)),
});
