import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { useTRPC } from "@/components/api/trpc";
import type { Contracts } from "@/server/graph/contract";
import type { PipelineDocument, PipelineNode } from "@/server/graph/document";
import { entriesOf, startKeys } from "@/server/graph/flow/entry-keys";
import { analyse } from "@/server/graph/key-flow";
import type { Place } from "../code/places";
import { replaceNode } from "./apply-config";
import type { FieldScope } from "./context";
import { recordedValue, valuesAt } from "./last-run";
import { useUnsavedForms, withUnsaved } from "./unsaved";

const POLL_MS = 5000;

/** The keys around a node as its form now has it, with their values on the last run. */
export function useKeyFlow(
  pipelineId: string,
  contracts: Contracts,
  document: PipelineDocument,
  node: PipelineNode,
) {
  const { data, dataUpdatedAt } = useQuery(
    useTRPC().runs.latestKeys.queryOptions(
      { pipelineId },
      // Someone with no run yet is often just sending the first call, to see its payload here.
      { staleTime: POLL_MS, refetchInterval: ({ state }) => state.data === null && POLL_MS },
    ),
  );

  const forms = useUnsavedForms();

  return useMemo(() => {
    const lastRun = data ?? undefined;
    const analysis = analyse(replaceNode(withUnsaved(document, pipelineId, forms), node), contracts);
    const { tree, keysAt, producedBy } = analysis;
    const own = producedBy(node.id);
    const given =
      node === tree.start
        ? [...startKeys(node, own, entriesOf(contracts, node))]
        : own.map((each) => [each.key, each] as const);

    const produced = given.map(([path, { type, optional }]): Place => {
      return { path, type, optional, value: lastRun && recordedValue(lastRun, node.id, path) };
    });

    function scopeAt(path?: string): FieldScope {
      const keys = keysAt(node.id, path);
      return { keys, values: lastRun && valuesAt(lastRun, tree, node.id, keys, dataUpdatedAt) };
    }

    return { lastRun, own, produced, scopeAt, analysis };
  }, [pipelineId, forms, contracts, document, node, data, dataUpdatedAt]);
}
