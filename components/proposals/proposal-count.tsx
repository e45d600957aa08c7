"use client";

import { Badge, VisuallyHidden } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/trpc";
import { useSession } from "@/components/editor/session";

export const POLL_MS = 10_000;

/** How many wait for a decision. They come from outside, so it keeps looking. */
export function ProposalCount() {
  const input = { pipeline: useSession().pipeline.id, decided: false, limit: 100 };
  const { data } = useQuery(useTRPC().proposals.list.queryOptions(input, { refetchInterval: POLL_MS }));
  if (!data?.items.length) return null;
  return (
    <Badge component="span" variant="filled" size="xs" radius="xl" px={5} ml={6}>
      {data.items.length}
      <VisuallyHidden> open</VisuallyHidden>
    </Badge>
  );
}
