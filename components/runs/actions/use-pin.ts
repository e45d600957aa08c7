import { useMutation } from "@tanstack/react-query";
import { useTRPCClient } from "@/components/api/trpc";
import { notifyDone } from "@/components/ui/notify";
import type { Value } from "@/server/expressions/value";
import type { PipelineDocument } from "@/server/graph/document";

export const PINNED = "Pinned in the draft. Simulations now use it as this node's result.";

export function withSample(document: PipelineDocument, id: string, sample: Value): PipelineDocument {
  if (!document.nodes.some((node) => node.id === id)) {
    throw new Error("The draft no longer has this node, so there is nothing to pin it on.");
  }
  return { ...document, nodes: document.nodes.map((node) => (node.id === id ? { ...node, sample } : node)) };
}

/** Pins a sample in a draft that isn't open here. */
export function usePinInDraft() {
  const api = useTRPCClient();
  return useMutation({
    async mutationFn({ pipeline: id, node, sample }: { pipeline: string; node: string; sample: Value }) {
      const { document, revision } = await api.pipelines.get.query({ id });
      await api.pipelines.saveDraft.mutate({ id, revision, document: withSample(document, node, sample) });
    },
    onSuccess: () => notifyDone(PINNED),
  }).mutate;
}
