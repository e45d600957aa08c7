import { z } from "zod";
import { defineUseCase } from "@/server/access/use-case";
import { concealKey } from "./connection";
import { drivers } from "./drivers";
import { modelFailure, refusalFailure } from "./failures";
import { reachProvider, readTried, triedSchema } from "./try-out";

export const listOfferedModels = defineUseCase({
  summary: "Asks a provider which models it offers to this key.",
  needs: "build",
  input: triedSchema.omit({ model: true }),
  output: z.object({ items: z.array(z.string()) }),
  async run(actor, input) {
    const caller = { ...(await readTried(actor, input)), model: undefined };
    const { apiKey = "" } = caller;
    const { query = "", headers, names } = drivers[caller.provider].catalogue;

    const items = await reachProvider(20, async ({ fetch, conceal }) => {
      concealKey(apiKey, conceal);
      try {
        const response = await fetch(`${caller.baseUrl}/models${query}`, { headers: headers(apiKey) });
        if (response.ok) return names.parse(await response.json());
        throw refusalFailure({ status: response.status, message: "", body: await response.text() }, caller);
      } catch (error) {
        throw modelFailure(error, caller);
      }
    });
    return { items: [...new Set(items)].sort() };
  },
});
