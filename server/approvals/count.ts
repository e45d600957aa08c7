import { eq } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { waitpoints } from "@/db/schema/runs";
import { defineUseCase } from "@/server/access/use-case";
import { selectApprovals } from "./select";

export const countApprovals = defineUseCase({
  summary: "Counts the questions in the Inbox, up to 100.",
  needs: "read",
  input: z.object({}),
  output: z.object({ count: z.number() }),
  async run(actor) {
    const open = selectApprovals(db(), actor, eq(waitpoints.status, "open")).limit(100);
    return { count: (await open).length };
  },
});
