import { useEffect, useMemo, useRef } from "react";
import type { Value } from "@/server/expressions/value";
import type { Contracts } from "@/server/graph/contract";
import type { PipelineDocument, PipelineNode } from "@/server/graph/document";
import { applyEdit, type Edit, editField, type Order } from "./apply-config";
import { isWithin } from "./paths";
import { isWritable } from "./problems";
import { formIdOf, rebase, type Unsaved, useUnsavedForms } from "./unsaved";

interface NodeFormOptions {
  pipelineId: string;
  contracts: Contracts;
  document: PipelineDocument;
  node: PipelineNode;
  readOnly: boolean;
  onChange(document: PipelineDocument): void;
}

/**
 * Keystrokes in one field are each applied to the document from before the first. So a key that is being
 * renamed doesn't take over the readers of another whose name it passes on the way.
 */
interface Burst {
  path: string;
  document: PipelineDocument;
  node: PipelineNode;
  edit: Edit;
  latest: PipelineDocument;
}

export type NodeForm = ReturnType<typeof useNodeForm>;

/** Sends each edit that passes the write check to the document, and keeps the others in the form. */
export function useNodeForm({ pipelineId, contracts, document, node, readOnly, onChange }: NodeFormOptions) {
  const id = formIdOf(pipelineId, node);
  const stored = useUnsavedForms((forms) => (readOnly ? undefined : forms[id]));
  const unsaved = useMemo(() => stored && rebase(contracts, stored, node), [contracts, stored, node]);
  const burst = useRef<Burst>(undefined);

  const outdated = stored !== undefined && unsaved === undefined;
  useEffect(() => {
    if (outdated) useUnsavedForms.setState({ [id]: undefined });
  }, [outdated, id]);

  const refused = unsaved?.refused;
  const texts = unsaved?.texts ?? {};
  const shown = useMemo(() => (refused ? { ...node, config: refused.config } : node), [node, refused]);
  const current = refused ?? { config: node.config ?? {}, orders: {} };

  function keep(next: Unsaved) {
    const empty = !next.refused && Object.keys(next.texts).length === 0;
    useUnsavedForms.setState({ [id]: empty ? undefined : next });
  }

  function textsOutside(path: string) {
    return Object.fromEntries(Object.entries(texts).filter(([at]) => !isWithin(at, path)));
  }

  function set(path: string, value: Value | undefined, order?: Order) {
    const otherTexts = textsOutside(path);
    const edit = editField(current, path, value, order);
    const ongoing = burst.current?.path === path && burst.current.latest === document;
    const start = ongoing && !order ? burst.current : undefined;

    if (!isWritable(contracts, node, { ...node, config: edit.config })) {
      burst.current = start;
      keep({ base: node, refused: edit, texts: otherTexts });
      return;
    }

    const from = start ?? { path, document, node, edit: current };
    const latest = applyEdit(contracts, from.document, from.node, editField(from.edit, path, value, order));
    burst.current = order ? undefined : { ...from, latest };
    keep({ base: latest.nodes.find((each) => each.id === node.id) ?? node, texts: otherTexts });
    onChange(latest);
  }

  return {
    /** The node as the form shows it, with what isn't saved. */
    node: shown,
    isRefused: refused !== undefined,
    texts,
    /** Give a list's `order` when its items were added, moved or removed. */
    set,
    /** Keeps text that isn't a value yet, until the field is next set or the text is given up. */
    hold(path: string, text: string | undefined) {
      keep({
        base: node,
        refused,
        texts: text === undefined ? textsOutside(path) : { ...texts, [path]: text },
      });
    },
    discard() {
      keep({ base: node, texts: {} });
    },
  };
}
