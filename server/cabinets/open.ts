import { eq } from "drizzle-orm";
import { z } from "zod";
import { db, type Executor } from "@/db/client";
import { sessions } from "@/db/schema/accounts";
import { actorIn } from "@/server/access/enter";
import { definePersonalUseCase, type Person } from "@/server/access/person";
import { idSchema } from "@/server/access/schemas";
import { Refusal } from "@/server/foundations/refusal";

export const openCabinet = definePersonalUseCase({
  needs: "person",
  input: z.object({ cabinet: idSchema }),
  output: z.object({}),
  async run(person, { cabinet }) {
    if (!(await actorIn(person, cabinet)))
      throw new Refusal("not_found", "You don't have access to such a cabinet.");
    await rememberCabinet(db(), person, cabinet);
    return {};
  },
});

/** Makes it the cabinet that this session's pages open in. */
export async function rememberCabinet(tx: Executor, person: Person, cabinetId: string): Promise<void> {
  await tx.update(sessions).set({ openCabinetId: cabinetId }).where(eq(sessions.id, person.sessionId));
}
