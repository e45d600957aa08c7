import { boxOf, freePlace } from "@/components/canvas/geometry";
import type { Point } from "@/components/canvas/model";
import { placeNodes } from "@/components/canvas/pipeline-drawing";
import type { Contracts } from "@/server/graph/contract";
import { START_TYPE, type PipelineDocument, type PipelineNode } from "@/server/graph/document";

/** Until someone places a node by hand, no node has a position, and the layout follows every edit. */
export function isArranged(document: PipelineDocument): boolean {
  return document.nodes.some((node) => node.position && node.type !== START_TYPE);
}

export function unplaced({ position: _, ...node }: PipelineNode): PipelineNode {
  return node;
}

export function tidy(document: PipelineDocument): PipelineDocument {
  if (!document.nodes.some((node) => node.position)) return document;
  return { ...document, nodes: document.nodes.map(unplaced) };
}

/** Moves some nodes, and fixes the others where they are drawn so that none follows. */
export function moveNodes(
  document: PipelineDocument,
  contracts: Contracts,
  positions: Map<string, Point>,
): PipelineDocument {
  const placed = placeNodes(document, contracts);
  const nodes = document.nodes.map((node) => {
    const position = positions.get(node.id) ?? placed.get(node.id)?.position;
    return position === node.position ? node : { ...node, position };
  });
  return { ...document, nodes };
}

export function pinned(document: PipelineDocument, contracts: Contracts): PipelineDocument {
  return moveNodes(document, contracts, new Map());
}

export function nudge(
  document: PipelineDocument,
  contracts: Contracts,
  ids: string[],
  by: Point,
): PipelineDocument {
  const moving = new Set(ids);
  const positions = new Map<string, Point>();
  for (const [id, { position }] of placeNodes(document, contracts)) {
    if (moving.has(id)) positions.set(id, { x: position.x + by.x, y: position.y + by.y });
  }
  return moveNodes(document, contracts, positions);
}

/** Moves these nodes down, in this order, until each covers no other. */
export function separate(document: PipelineDocument, contracts: Contracts, ids: string[]): PipelineDocument {
  const placed = placeNodes(document, contracts);
  const moving = new Set(ids);
  const taken = [...placed.values()].filter(({ node }) => !moving.has(node.id)).map(boxOf);
  const positions = new Map<string, Point>();
  for (const id of moving) {
    const each = placed.get(id);
    if (!each) continue;
    const position = freePlace(boxOf(each), taken);
    positions.set(id, position);
    taken.push(boxOf({ ...each, position }));
  }
  return moveNodes(document, contracts, positions);
}
