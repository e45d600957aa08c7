import { asc, eq } from "drizzle-orm";
import { z } from "zod";
import { db, transaction, type Executor } from "@/db/client";
import { sessions } from "@/db/schema/accounts";
import { cabinets, members } from "@/db/schema/cabinets";
import { memberRoles } from "@/server/access/actor";
import { actorIn } from "@/server/access/enter";
import { definePersonalUseCase, type Person } from "@/server/access/person";
import { throttle } from "@/server/access/throttle";
import { idSchema, lineSchema } from "@/server/access/use-case";
import { Refusal } from "@/server/refusal";
import { foundCabinet } from "./found";

export const listCabinets = definePersonalUseCase({
  needs: "person",
  input: z.object({}),
  output: z.array(z.object({ id: z.string(), name: z.string(), role: z.enum(memberRoles) })),
  run: (person) =>
    db()
      .select({ id: cabinets.id, name: cabinets.name, role: members.role })
      .from(members)
      .innerJoin(cabinets, eq(cabinets.id, members.cabinetId))
      .where(eq(members.userId, person.id))
      .orderBy(asc(members.createdAt)),
});

export const createCabinet = definePersonalUseCase({
  needs: "person",
  input: z.object({ name: lineSchema(100) }),
  output: z.object({ id: z.string() }),
  run: (person, { name }) =>
    transaction(async (tx) => {
      throttle("new cabinets", person.id, { perSecond: 1 / 600, burst: 20 });
      const { cabinetId } = await foundCabinet(tx, person, { name, plan: "free" });
      await rememberCabinet(tx, person, cabinetId);
      return { id: cabinetId };
    }),
});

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
