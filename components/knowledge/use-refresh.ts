import { useQueryClient } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/trpc";

/** Reads again all that is shown of knowledge bases, the inspector's lists included. */
export function useRefreshKnowledge(): () => Promise<unknown> {
  const trpc = useTRPC();
  const queries = useQueryClient();
  return () =>
    Promise.all([
      queries.invalidateQueries(trpc.knowledgeBases.pathFilter()),
      queries.invalidateQueries(trpc.pipelines.references.pathFilter()),
    ]);
}
