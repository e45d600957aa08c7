import { COLUMN_WIDTH } from "@/components/canvas/geometry";
import type { Outlet, Point } from "@/components/canvas/model";
import { linkId, outputsOfNode } from "@/components/canvas/pipeline-drawing";
import type { Contracts } from "@/server/graph/contract";
import type { Link, PipelineDocument, PipelineNode } from "@/server/graph/document";
import { outputOf, treeOf } from "@/server/graph/tree";
import { isArranged, moveNodes, nudge, pinned, separate } from "./arrange";
import { namer } from "./identity";
import { linkOf, mainOutput, suggestedOutput } from "./links";

export type Placement =
  /** Between an output and whatever is linked to it. */
  | ({ kind: "after" } & Outlet)
  /** One more child of an output. */
  | ({ kind: "branch"; position?: Point } & Outlet)
  | { kind: "on"; link: Link }
  | { kind: "before"; to: string }
  | { kind: "free"; position: Point };

/** A document after an edit, with the nodes that should now be selected. */
export interface Edited {
  document: PipelineDocument;
  selected?: string[];
}

/** After the node, at the output that most needs a child. Branches that run at once get one more. */
export function placementAfter(
  document: PipelineDocument,
  contracts: Contracts,
  node: PipelineNode,
  output = suggestedOutput(document, contracts, node),
): Placement {
  const spec = outputsOfNode(contracts, node).find(({ name }) => name === output);
  return { kind: spec?.kind === "branches" ? "branch" : "after", from: node.id, output };
}

export function addNode(
  before: PipelineDocument,
  contracts: Contracts,
  type: string,
  wanted: Placement,
): Edited {
  const placement = feasible(before, contracts, wanted);
  const position = "position" in placement ? placement.position : undefined;
  const arranged = isArranged(before) || position !== undefined;
  const base = arranged ? pinned(before, contracts) : before;
  const node = namer(base, contracts)({ id: "", type, ...(position && { position }) });

  const { links, displaced } = relink(base, contracts, node, placement);
  const document = { nodes: [...base.nodes, node], links };
  return {
    document: arranged ? makeRoom(document, contracts, node.id, displaced) : document,
    selected: [node.id],
  };
}

/** Nothing runs after a node that has no output, so what is added there goes before it. */
function feasible(document: PipelineDocument, contracts: Contracts, placement: Placement): Placement {
  const parent = "from" in placement ? treeOf(document).node(placement.from) : undefined;
  const isEnd = parent && outputsOfNode(contracts, parent).length === 0;
  return isEnd ? { kind: "before", to: parent.id } : placement;
}

/** The links with the node in its place, and the nodes that have become its children. */
function relink(document: PipelineDocument, contracts: Contracts, node: PipelineNode, placement: Placement) {
  const cut = document.links.filter((link) => isCut(link, placement));
  const displaced = placement.kind === "before" ? [placement.to] : cut.map((link) => link.to);
  const goesOn = outputsOfNode(contracts, node).length > 0;
  const onward = goesOn ? displaced.map((to) => linkOf(node.id, mainOutput(contracts, node), to)) : [];

  // The new link takes the old one's place in the list, and so its turn among its siblings.
  const links = document.links.flatMap((link) => {
    if (link === cut[0]) return [{ ...link, to: node.id }];
    return cut.includes(link) ? [] : [link];
  });
  if (cut.length === 0 && "from" in placement) links.push(linkOf(placement.from, placement.output, node.id));
  return { links: [...links, ...onward], displaced: goesOn ? displaced : [] };
}

function isCut(link: Link, placement: Placement): boolean {
  switch (placement.kind) {
    case "after":
      return link.from === placement.from && outputOf(link) === placement.output;
    case "on":
      return linkId(link) === linkId(placement.link);
    case "before":
      return link.to === placement.to;
    default:
      return false;
  }
}

/** The new node takes the place of the first that it displaced, and all that follows moves one column on. */
function makeRoom(document: PipelineDocument, contracts: Contracts, id: string, displaced: string[]) {
  const tree = treeOf(document);
  const vacated = tree.node(displaced[0] ?? "")?.position;
  const moving = tree.subtree(id);
  const placed = moveNodes(document, contracts, new Map(vacated && [[id, vacated]]));
  return separate(nudge(placed, contracts, moving.slice(1), { x: COLUMN_WIDTH, y: 0 }), contracts, moving);
}
