import { useQueryClient } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/trpc";
import { useRefreshPipelines } from "@/components/pipelines/use-refresh";

/** Reads again all that shows a model, a role or a mission. Pipelines and their diffs do. */
export function useRefreshAgents(): () => Promise<unknown> {
  const { models, roles, missions } = useTRPC();
  const queries = useQueryClient();
  const refreshPipelines = useRefreshPipelines();
  return () =>
    Promise.all([
      refreshPipelines(),
      ...[models, roles, missions].map((subject) => queries.invalidateQueries(subject.pathFilter())),
    ]);
}
