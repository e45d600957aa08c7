import { z } from "zod";
import { transaction } from "@/db/client";
import { definePersonalUseCase } from "@/server/access/person";
import { lineSchema } from "@/server/access/schemas";
import { throttle } from "@/server/access/throttle";
import { foundCabinet } from "./found";
import { rememberCabinet } from "./open";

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
