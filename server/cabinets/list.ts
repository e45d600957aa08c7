import { asc, eq } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { cabinets, members } from "@/db/schema/cabinets";
import { memberRoles } from "@/server/access/actor";
import { definePersonalUseCase } from "@/server/access/person";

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
