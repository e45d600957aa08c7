import { useQuery, useQueryClient, type QueryKey } from "@tanstack/react-query";
import { useTRPC, useTRPCClient } from "@/components/api/trpc";
import type { Outputs } from "@/server/api/trpc/router";
import type { TraceSlice } from "@/server/graph/trace/slice";
import { writeTurns, type Turns } from "@/server/graph/trace/turns";

export type LiveRun = Outputs["runs"]["trace"] & { trace: TraceSlice };

/** A run and its steps in these turns, read again and again until it ends. */
export function useLiveRun(id: string | undefined, turns: Turns) {
  const trpc = useTRPC();
  const api = useTRPCClient();
  const queries = useQueryClient();
  const asked = { id: id ?? "", turns: writeTurns(turns) };
  const queryKey: QueryKey = trpc.runs.trace.queryKey(asked);

  return useQuery({
    queryKey,
    async queryFn(): Promise<LiveRun> {
      const known = queries.getQueryData<LiveRun>(queryKey);
      const fresh = await api.runs.trace.query({ ...asked, since: known?.mark });
      const { trace = { steps: [], stepCount: 0 }, answer } = fresh.trace ? fresh : (known ?? fresh);
      return { ...fresh, trace, answer };
    },
    enabled: id !== undefined,
    placeholderData: (shown) => (shown?.run.id === id ? shown : undefined),
    // An unchanged trace is the same object already, and comparing a changed one may mean megabytes.
    structuralSharing: false,
    gcTime: 30_000,
    refetchInterval({ state }) {
      const run = state.data?.run;
      if (!run || run.endedAt) return false;
      return run.status === "waiting" ? 1500 : 400;
    },
  });
}

/** It never changes, and may be megabytes, so it comes apart from the steps. */
export function useRunInput(id: string) {
  const trpc = useTRPC();
  return useQuery(trpc.runs.input.queryOptions({ id }, { staleTime: Infinity, gcTime: 30_000 })).data?.input;
}

/** Reads again all that a change to a run can affect. */
export function useRefreshRuns(): () => Promise<unknown> {
  const trpc = useTRPC();
  const queries = useQueryClient();
  const changing = [trpc.runs.trace, trpc.runs.list, trpc.runs.stats, trpc.runs.latestKeys, trpc.approvals];
  return () => Promise.all(changing.map((path) => queries.invalidateQueries(path.pathFilter())));
}
