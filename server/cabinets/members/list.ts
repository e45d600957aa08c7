import { z } from "zod";
import { db } from "@/db/client";
import { memberRoles } from "@/server/access/actor";
import { timeSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { membersOf } from "./load";

export const listMembers = defineUseCase({
  summary: "List the cabinet's members.",
  needs: "read",
  input: z.object({}),
  output: z.object({
    items: z.array(
      z.object({
        id: z.string(),
        name: z.string(),
        email: z.string(),
        role: z.enum(memberRoles),
        joinedAt: timeSchema,
      }),
    ),
  }),
  run: async (actor) => ({ items: await membersOf(db(), actor.cabinetId) }),
});
