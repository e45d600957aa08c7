import type { inferRouterInputs, inferRouterOutputs } from "@trpc/server";
import { createApiKey, listApiKeys, revokeApiKey } from "@/server/cabinets/api-keys";
import { getCabinet } from "@/server/cabinets/get";
import { createCabinet, listCabinets, openCabinet } from "@/server/cabinets/memberships";
import { mutation, query, router } from "./procedures";

export const appRouter = router({
  cabinets: { list: query(listCabinets), create: mutation(createCabinet), open: mutation(openCabinet) },
  cabinet: { get: query(getCabinet) },
  apiKeys: { list: query(listApiKeys), create: mutation(createApiKey), revoke: mutation(revokeApiKey) },
});

export type AppRouter = typeof appRouter;
export type Inputs = inferRouterInputs<AppRouter>;
export type Outputs = inferRouterOutputs<AppRouter>;
