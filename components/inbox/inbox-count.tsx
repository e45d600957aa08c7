"use client";

import { Badge, VisuallyHidden } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/trpc";
import { useCabinet } from "@/components/shell/cabinet-context";

/** Sits on the corner of the Inbox's icon in the rail. */
export function InboxCount() {
  const trpc = useTRPC();
  const enabled = !useCabinet().support;
  const count = useQuery(trpc.approvals.count.queryOptions({}, { enabled, refetchInterval: 10_000 })).data
    ?.count;
  if (!count) return null;
  return (
    <Badge component="span" variant="filled" size="xs" radius="xl" px={5} pos="absolute" top={2} left={34}>
      {count > 99 ? "99+" : count}
      <VisuallyHidden> open</VisuallyHidden>
    </Badge>
  );
}
