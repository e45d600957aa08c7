import type { inferRouterInputs, inferRouterOutputs } from "@trpc/server";
import { createApiKey, listApiKeys, revokeApiKey } from "@/server/cabinets/api-keys";
import { mutation, query, router } from "./procedures";

export const appRouter = router({
  apiKeys: { list: query(listApiKeys), create: mutation(createApiKey), revoke: mutation(revokeApiKey) },
});

export type AppRouter = typeof appRouter;
export type Inputs = inferRouterInputs<AppRouter>;
export type Outputs = inferRouterOutputs<AppRouter>;
