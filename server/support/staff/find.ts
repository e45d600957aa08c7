import { eq } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { runs } from "@/db/schema/runs";
import { definePersonalUseCase } from "@/server/access/person";
import { idSchema } from "@/server/access/schemas";
import { Refusal } from "@/server/foundations/refusal";
import { standingSchema, standingsIn } from "./standings";

export const findForSupport = definePersonalUseCase({
  needs: "staff",
  input: z.object({ id: idSchema }),
  output: z.object({ cabinet: standingSchema, run: z.string().optional() }),
  async run(person, { id }) {
    const [run] = await db()
      .select({ id: runs.id, cabinetId: runs.cabinetId })
      .from(runs)
      .where(eq(runs.id, id));
    const [cabinet] = await standingsIn(person, [run?.cabinetId ?? id]);
    if (!cabinet) {
      throw new Refusal(
        "not_found",
        "No cabinet or run has this id. Check it with the customer; an old run may have expired.",
      );
    }
    return { cabinet, run: run?.id };
  },
});
