import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { identities } from "@/db/schema/accounts";
import { users } from "@/db/schema/cabinets";
import { definePersonalUseCase } from "@/server/access/person";
import { lineSchema } from "@/server/access/use-case";
import { Refusal } from "@/server/refusal";
import { configuredProviders } from "./providers";
import { loadUser } from "./users";

export const getProfile = definePersonalUseCase({
  needs: "person",
  input: z.object({}),
  output: z.object({
    name: z.string(),
    email: z.string(),
    hasPassword: z.boolean(),
    providers: z.array(z.object({ id: z.string(), title: z.string(), connected: z.boolean() })),
  }),
  async run(person) {
    const user = await loadUser(db(), person.email);
    const connected = await db().select().from(identities).where(eq(identities.userId, person.id));
    const providers = configuredProviders().map((provider) => ({
      ...provider,
      connected: connected.some((identity) => identity.provider === provider.id),
    }));
    return { name: user.name, email: user.email, hasPassword: user.passwordHash !== null, providers };
  },
});

export const renameProfile = definePersonalUseCase({
  needs: "person",
  input: z.object({ name: lineSchema(100) }),
  output: z.object({}),
  async run(person, { name }) {
    await db().update(users).set({ name }).where(eq(users.id, person.id));
    return {};
  },
});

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
