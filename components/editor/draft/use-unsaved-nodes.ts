import { formIdOf, rebase, useUnsavedForms } from "@/components/inspector/form/unsaved";
import type { PipelineNode } from "@/server/graph/document";
import { useEditor, useSession } from "../session";

/** The nodes whose forms hold something that the draft doesn't have. */
export function useUnsavedNodes(): PipelineNode[] {
  const { pipeline, contracts } = useSession();
  const forms = useUnsavedForms();
  return useEditor((state) => state.document.nodes).filter((node) => {
    const form = forms[formIdOf(pipeline.id, node)];
    return form && rebase(contracts, form, node);
  });
}
