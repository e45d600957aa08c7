import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useMemo } from "react";
import { useTRPC } from "@/components/api/trpc";
import type { Outputs } from "@/server/api/trpc/router";

export type RoutesMap = Outputs["portals"]["map"];
export type Mirror = RoutesMap["mirrors"][number];
export type Pair = RoutesMap["suggested"][number];

/** How often depths and fates are read again while they are on screen. */
export const LIVE = { refetchInterval: 1500 };

export function useMirrorsById({ mirrors }: RoutesMap): Map<string, Mirror> {
  return useMemo(() => new Map(mirrors.map((mirror) => [mirror.id, mirror])), [mirrors]);
}

/** Reads again what a changed route or message shows in: Routes, and the editor's warnings. */
export function useRefreshRoutes() {
  const trpc = useTRPC();
  const queries = useQueryClient();
  return async () => {
    void queries.invalidateQueries(trpc.pipelines.references.pathFilter());
    await queries.invalidateQueries(trpc.portals.pathFilter());
  };
}

export function useRouteChanges() {
  const trpc = useTRPC();
  const onSettled = useRefreshRoutes();
  return {
    connect: useMutation(trpc.portals.connect.mutationOptions({ onSettled })),
    disconnect: useMutation(trpc.portals.disconnect.mutationOptions({ onSettled })),
  };
}
