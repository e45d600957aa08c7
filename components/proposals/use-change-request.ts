import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useRef } from "react";
import { useTRPC, useTRPCClient } from "@/components/api/trpc";
import { useSession } from "@/components/editor/session";
import type { Outputs } from "@/server/api/trpc/router";

export type ChangeRequest = Outputs["changeRequests"]["ask"];

const POLL_MS = 600;

export function reviewPath(pipelineId: string, proposalId: string): string {
  return `/pipelines/${pipelineId}/proposals?proposal=${proposalId}`;
}

/** This builder's latest request. One that ends in a proposal while it is watched leads to the review. */
export function useChangeRequest(onProposed: () => void) {
  const trpc = useTRPC();
  const client = useTRPCClient();
  const queries = useQueryClient();
  const router = useRouter();
  const { pipeline, autosave } = useSession();
  const watched = useRef<string>(undefined);

  const { data, refetch } = useQuery(
    trpc.changeRequests.list.queryOptions(
      { pipeline: pipeline.id, limit: 1 },
      { gcTime: 0, refetchInterval: ({ state }) => state.data?.items[0]?.status === "working" && POLL_MS },
    ),
  );
  const request = data?.items[0];

  const ask = useMutation({
    meta: { silent: true },
    async mutationFn(input: { model: string; text: string }) {
      await autosave.flush();
      watched.current = (await client.changeRequests.ask.mutate({ id: pipeline.id, ...input })).id;
      await refetch();
    },
  });
  const stop = useMutation(trpc.changeRequests.stop.mutationOptions({ onSuccess: () => refetch() }));

  const review = useEffectEvent((proposalId: string) => {
    onProposed();
    void queries.invalidateQueries(trpc.proposals.pathFilter());
    router.push(reviewPath(pipeline.id, proposalId));
  });
  useEffect(() => {
    if (request?.status === "working") watched.current = request.id;
    else if (request?.proposalId && watched.current === request.id) review(request.proposalId);
  }, [request]);

  return { request, ask, stop };
}
