import { useInfiniteQuery } from "@tanstack/react-query";
import { useEffect, useId } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import type { PipelineDocument } from "@/server/graph/document";

/** The server answers with what it has after this long, so progress shows however slow the runs are. */
const SECONDS_AT_ONCE = 0.25;

/** What is compared with the published version. Without a document, it is the saved draft. */
export interface Compared {
  pipelineId: string;
  document?: PipelineDocument;
}

/** Replays the newest runs, piece by piece. Each mount starts afresh, since runs keep arriving. */
export function useBehaviourDiff({ pipelineId: id, document }: Compared, limit: number) {
  const client = useTRPCClient();
  const first: { limit: number; cursor?: string } = { limit };
  const query = useInfiniteQuery({
    queryKey: ["behaviour diff", useId(), limit],
    queryFn: ({ pageParam, signal }) =>
      client.behaviour.diff.query({ id, document, seconds: SECONDS_AT_ONCE, ...pageParam }, { signal }),
    initialPageParam: first,
    getNextPageParam: ({ left, next }) => (next ? { limit: left, cursor: next } : undefined),
    staleTime: Infinity,
    gcTime: 0,
  });

  const { hasNextPage, isFetching, error, fetchNextPage, data } = query;
  useEffect(() => {
    if (hasNextPage && !isFetching && !error) void fetchNextPage();
  }, [hasNextPage, isFetching, error, fetchNextPage, data]);

  const pages = data?.pages ?? [];
  const findings = pages.flatMap(({ runs }) => runs);
  const replayed = pages.reduce((sum, { same }) => sum + same, findings.length);
  return {
    findings,
    replayed,
    total: replayed + (pages.at(-1)?.left ?? 0),
    isDone: data !== undefined && !hasNextPage,
    summary: pages[0]?.summary,
    error,
    retry: () => (data ? fetchNextPage() : query.refetch()),
  };
}
