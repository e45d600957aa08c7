import { eq } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { users } from "@/db/schema/cabinets";
import { definePersonalUseCase } from "@/server/access/person";
import { lineSchema } from "@/server/access/schemas";

export const renameProfile = definePersonalUseCase({
  needs: "person",
  input: z.object({ name: lineSchema(100) }),
  output: z.object({}),
  async run(person, { name }) {
    await db().update(users).set({ name }).where(eq(users.id, person.id));
    return {};
  },
});
