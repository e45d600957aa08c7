import type { Outlet } from "@/components/canvas/model";
import { parseJson } from "@/server/expressions/json";
import type { Contracts } from "@/server/graph/contract";
import { documentSchema, START_TYPE, type Link, type PipelineDocument } from "@/server/graph/document";
import { outputOf, treeOf } from "@/server/graph/tree";
import { withoutSecrets } from "../draft/secrets";
import type { Edited } from "./add";
import { isArranged, pinned, unplaced } from "./arrange";
import { namer } from "./identity";
import { linkOf } from "./links";

/** Those nodes and the links among them, as a document of their own: with no Start, secret or position. */
export function copyNodes(document: PipelineDocument, contracts: Contracts, ids: string[]): PipelineDocument {
  const wanted = new Set(ids);
  const nodes = document.nodes
    .filter((node) => wanted.has(node.id) && node.type !== START_TYPE)
    .map(unplaced);
  const copied = new Set(nodes.map((node) => node.id));
  const links = document.links.filter((link) => copied.has(link.from) && copied.has(link.to));
  return withoutSecrets({ nodes, links }, contracts);
}

/** The nodes in a clipboard's text, if it is a document. It may come from anywhere, so it is copied anew. */
export function readCopied(text: string, contracts: Contracts): PipelineDocument | undefined {
  try {
    const document = documentSchema.parse(parseJson(text));
    const ids = document.nodes.map((node) => node.id);
    return new Set(ids).size === ids.length ? copyNodes(document, contracts, ids) : undefined;
  } catch {
    return undefined;
  }
}

/** Adds copied nodes under new ids. Each that has no parent among them hangs from `outletOf` it, if anywhere. */
export function pasteNodes(
  before: PipelineDocument,
  contracts: Contracts,
  copied: PipelineDocument,
  outletOf: (copiedId: string) => Outlet | undefined,
): Edited {
  if (copied.nodes.length === 0) return { document: before };
  const base = isArranged(before) ? pinned(before, contracts) : before;
  const rename = namer(base, contracts);
  const copies = new Map(copied.nodes.map((node) => [node.id, rename(node)]));
  const idOf = (id: string) => copies.get(id)?.id ?? id;

  const tree = treeOf(copied);
  const inner = copied.links.map((link) => ({ ...link, from: idOf(link.from), to: idOf(link.to) }));
  const outer = copied.nodes.flatMap((node): Link[] => {
    const outlet = tree.parentLink(node.id) ? undefined : outletOf(node.id);
    return outlet ? [linkOf(outlet.from, outlet.output, idOf(node.id))] : [];
  });

  const document = { nodes: [...base.nodes, ...copies.values()], links: [...base.links, ...outer, ...inner] };
  return {
    document: isArranged(base) ? pinned(document, contracts) : document,
    selected: [...copies.values()].map((node) => node.id),
  };
}

/** Each copy becomes a sibling of its original. */
export function duplicateNodes(document: PipelineDocument, contracts: Contracts, ids: string[]): Edited {
  const tree = treeOf(document);
  return pasteNodes(document, contracts, copyNodes(document, contracts, ids), (id) => {
    const link = tree.parentLink(id);
    return link && { from: link.from, output: outputOf(link) };
  });
}
