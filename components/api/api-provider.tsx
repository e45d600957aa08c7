"use client";

import { ModalsProvider } from "@mantine/modals";
import { MutationCache, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { createTRPCClient, httpLink } from "@trpc/client";
import { useState, type ReactNode } from "react";
import { notifyError } from "@/components/ui/notify";
import type { AppRouter } from "@/server/api/trpc/router";
import { stringifyJson } from "@/server/expressions/json";
import { losslessTransformer } from "@/server/expressions/transformer";
import { refusalOf, TRPCProvider } from "./trpc";

function createClients(cabinetId: string | undefined) {
  const queryClient = new QueryClient({
    defaultOptions: {
      queries: {
        // The default hash throws on a 64-bit integer.
        queryKeyHashFn: (key) => stringifyJson(key),
        retry: (failures, error) => failures < 2 && !refusalOf(error),
      },
      // Offline, a change fails and says so, instead of waiting unseen.
      mutations: { networkMode: "always" },
    },
    mutationCache: new MutationCache({
      onError(error, _variables, _context, { options, meta }) {
        if (!options.onError && !meta?.silent) notifyError(error);
      },
    }),
  });
  const link = httpLink<AppRouter>({
    url: "/api/trpc",
    methodOverride: "POST",
    transformer: losslessTransformer,
    headers: { "portico-cabinet": cabinetId ?? "" },
  });
  return { queryClient, trpcClient: createTRPCClient<AppRouter>({ links: [link] }) };
}

/** Give it `key={cabinetId}` too, so that nothing cached passes from one cabinet to the next. */
export function ApiProvider({ cabinetId, children }: { cabinetId?: string; children: ReactNode }) {
  const [{ queryClient, trpcClient }] = useState(() => createClients(cabinetId));
  return (
    <QueryClientProvider client={queryClient}>
      <TRPCProvider trpcClient={trpcClient} queryClient={queryClient}>
        <ModalsProvider>{children}</ModalsProvider>
      </TRPCProvider>
    </QueryClientProvider>
  );
}
