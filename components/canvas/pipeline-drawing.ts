import { partsOf } from "@/server/graph/caption";
import type { Contracts, OutputSpec } from "@/server/graph/contract";
import {
  DEFAULT_OUTPUT,
  START_TYPE,
  type Link,
  type PipelineDocument,
  type PipelineNode,
} from "@/server/graph/document";
import { outputsOf } from "@/server/graph/outputs";
import type { References } from "@/server/graph/references";
import { outputOf } from "@/server/graph/tree";
import { contractOf } from "@/server/graph/walk-fields";
import { layOut } from "./layout";
import type { CardOutput, CardPart, Connection, Edge, EdgeMark, OutputStyle, Point } from "./model";

export function titleOf(contracts: Contracts, node: PipelineNode): string {
  return node.label || (contractOf(contracts, node)?.title ?? node.type);
}

export function outputsOfNode(contracts: Contracts, node: PipelineNode): OutputSpec[] {
  const contract = contractOf(contracts, node);
  return contract ? outputsOf(contract, node.config) : [];
}

function connectionOf(link: Link): Connection {
  return { from: link.from, output: outputOf(link), to: link.to };
}

export function linkId(link: Link): string {
  return `${link.from}/${outputOf(link)}/${link.to}`;
}

function styleOf(output: OutputSpec): OutputStyle {
  if (output.catches) return "error";
  if (output.kind !== "exit") return output.kind;
  if (output.name === DEFAULT_OUTPUT) return "plain";
  return output.required ? "route" : "fallback";
}

function cardOutputs(contracts: Contracts, node: PipelineNode, linked: string[]): CardOutput[] {
  const outputs = new Map<string, CardOutput>();
  for (const spec of outputsOfNode(contracts, node)) {
    const output: CardOutput = { name: spec.name, style: styleOf(spec) };
    if (output.style !== "plain") output.label = spec.name;
    if (!linked.includes(spec.name)) output.vacancy = spec.required ? "wanted" : "open";
    if (spec.name) outputs.set(spec.name, output);
  }
  // A link from an output that the node doesn't have is still shown, so that it can be seen and deleted.
  for (const name of linked) {
    if (!outputs.has(name)) outputs.set(name, { name, label: name, style: "fallback" });
  }
  return [...outputs.values()];
}

const MOST_PARTS = 4;

function cardParts(contracts: Contracts, node: PipelineNode, references?: References): CardPart[] {
  const parts = partsOf(contracts, node, references);
  if (parts.length <= MOST_PARTS) return parts;
  const shown = parts.slice(0, MOST_PARTS - 1);
  return [...shown, { icon: "dots", label: `${parts.length - shown.length} more` }];
}

export interface PlacedNode {
  node: PipelineNode;
  outputs: CardOutput[];
  parts: CardPart[];
  position: Point;
}

/** Each node with its outputs and its place, be that its own or the layout's. */
export function placeNodes(
  document: PipelineDocument,
  contracts: Contracts,
  references?: References,
): Map<string, PlacedNode> {
  const connections = document.links.map(connectionOf);
  const linked = new Map<string, string[]>(document.nodes.map((node) => [node.id, []]));
  for (const { from, output } of connections) linked.get(from)?.push(output);

  const shapes = document.nodes
    .toSorted((a, b) => Number(b.type === START_TYPE) - Number(a.type === START_TYPE))
    .map((node) => {
      const outputs = cardOutputs(contracts, node, linked.get(node.id) ?? []);
      const parts = cardParts(contracts, node, references);
      return { node, outputs, parts, id: node.id, position: node.position };
    });
  const positions = layOut(shapes, connections);
  return new Map(
    shapes.map(({ id, node, outputs, parts }) => [
      id,
      { node, outputs, parts, position: positions.get(id) ?? { x: 0, y: 0 } },
    ]),
  );
}

/** The links as edges. Where an output's children run in order, each edge carries its number. */
export function edgesOf(
  links: Link[],
  placed: Map<string, PlacedNode>,
  markLink?: (link: Link) => EdgeMark | undefined,
): Edge[] {
  const siblings = new Map<string, Edge[]>();
  for (const link of links) {
    const { from, output, to } = connectionOf(link);
    const style = placed.get(from)?.outputs.find(({ name }) => name === output)?.style ?? "plain";
    const edge = { id: linkId(link), from, output, to, style, mark: markLink?.({ from, output, to }) };
    // A link that a comparison shows as removed has no turn among the rest.
    const outlet = edge.mark === "removed" ? edge.id : `${from}/${output}`;
    const group = siblings.get(outlet) ?? [];
    group.push(edge);
    siblings.set(outlet, group);
  }
  return [...siblings.values()].flatMap((group) =>
    group.map((edge, index) =>
      group.length > 1 && edge.style !== "branches" ? { ...edge, label: String(index + 1) } : edge,
    ),
  );
}
