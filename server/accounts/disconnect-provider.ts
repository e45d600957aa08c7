import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { identities } from "@/db/schema/accounts";
import { definePersonalUseCase } from "@/server/access/person";
import { lineSchema } from "@/server/access/schemas";
import { Refusal } from "@/server/foundations/refusal";
import { loadUser } from "./users";

export const disconnectProvider = definePersonalUseCase({
  needs: "person",
  input: z.object({ provider: lineSchema() }),
  output: z.object({}),
  async run(person, { provider }) {
    const { passwordHash } = await loadUser(db(), person.email);
    if (!passwordHash) throw new Refusal("conflict", "Set a password first, so that you can still sign in.");
    await db()
      .delete(identities)
      .where(and(eq(identities.userId, person.id), eq(identities.provider, provider)));
    return {};
  },
});
