import { useQueryClient } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/trpc";

/** Reads again all that is shown of pipelines, their versions and their proposals. */
export function useRefreshPipelines(): () => Promise<unknown> {
  const trpc = useTRPC();
  const queries = useQueryClient();
  return () =>
    Promise.all([
      queries.invalidateQueries(trpc.pipelines.pathFilter()),
      queries.invalidateQueries(trpc.versions.pathFilter()),
      queries.invalidateQueries(trpc.proposals.pathFilter()),
    ]);
}
