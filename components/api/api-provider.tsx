"use client";

import { ModalsProvider } from "@mantine/modals";
import { MutationCache, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { createTRPCClient, httpLink, splitLink, type TRPCLink } from "@trpc/client";
import { useState, type ReactNode } from "react";
import { notifyError } from "@/components/ui/notify";
import type { AppRouter } from "@/server/api/trpc/router";
import { stringifyJson } from "@/server/expressions/json";
import { losslessTransformer } from "@/server/expressions/transformer";
import { fetchWithProgress, type OnSent } from "./fetch-with-progress";
import { refusalOf, TRPCProvider } from "./trpc";

/** Browsers let a request go on after its page has closed, but refuse one of more than 64 KiB that asks to. */
function fetchOutlivingPage(url: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  return fetch(url, { ...init, keepalive: new Blob([String(init?.body)]).size < 60_000 });
}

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
  const options = {
    url: "/api/trpc",
    methodOverride: "POST",
    transformer: losslessTransformer,
    headers: { "portico-cabinet": cabinetId ?? "" },
  } as const;
  const uploadLink: TRPCLink<AppRouter> = (runtime) => (call) => {
    // tRPC leaves a call's context untyped.
    const fetch = fetchWithProgress(call.op.context.onSent as OnSent);
    return httpLink<AppRouter>({ ...options, fetch })(runtime)(call);
  };
  const link = splitLink<AppRouter>({
    condition: ({ context }) => context.outlivesPage === true,
    true: httpLink<AppRouter>({ ...options, fetch: fetchOutlivingPage }),
    false: splitLink<AppRouter>({
      condition: ({ context }) => "onSent" in context,
      true: uploadLink,
      false: httpLink<AppRouter>(options),
    }),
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
