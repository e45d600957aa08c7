"use client";

import { isTRPCClientError } from "@trpc/client";
import { createTRPCContext } from "@trpc/tanstack-react-query";
import type { AppRouter } from "@/server/api/trpc/router";

export const { TRPCProvider, useTRPC, useTRPCClient } = createTRPCContext<AppRouter>();

/** Why the server refused a call; undefined if it never answered. */
export function refusalOf(error: unknown) {
  return isTRPCClientError<AppRouter>(error) ? error.data?.refusal : undefined;
}

export function messageOf(error: unknown): string {
  if (isTRPCClientError(error) && !refusalOf(error)) {
    return "Portico can't be reached. Check your connection, and try again.";
  }
  return error instanceof Error ? error.message : String(error);
}
