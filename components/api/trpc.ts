"use client";

import { isTRPCClientError } from "@trpc/client";
import { createTRPCContext } from "@trpc/tanstack-react-query";
import type { AppRouter } from "@/server/api/trpc/router";

export const { TRPCProvider, useTRPC, useTRPCClient } = createTRPCContext<AppRouter>();

/** Why the server refused a call; undefined if it never answered. */
export function refusalOf(error: unknown) {
  return isTRPCClientError<AppRouter>(error) ? error.data?.refusal : undefined;
}
