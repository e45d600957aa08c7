import { eq } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { identities } from "@/db/schema/accounts";
import { definePersonalUseCase } from "@/server/access/person";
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
