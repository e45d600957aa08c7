import type { ValueObject } from "@/server/expressions/value";
import type { Link, PipelineDocument, PipelineNode } from "@/server/graph/document";

/** A node with its children nested in it, by output. */
export interface Drawn extends PipelineNode {
  under: Under;
}

export type Under = Record<string, Drawn | Drawn[]>;

export function draw(id: string, type: string, config?: ValueObject, under: Under = {}): Drawn {
  return { id, type, ...(config && { config }), under };
}

/** A Start with a webhook of this config. */
export function drawStart(next: Drawn | Drawn[], webhook: ValueObject = {}): Drawn {
  return draw("start", "start", { receivers: [{ id: "hook", kind: "webhook", config: webhook }] }, { next });
}

export function drawSet(id: string, values: ValueObject, next: Drawn | Drawn[] = []): Drawn {
  const list = Object.entries(values).map(([name, value]) => ({ key: `exchange.${name}`, value }));
  return draw(id, "set", { values: list }, { next });
}

/** The document that holds these trees. */
export function documentOf(...roots: Drawn[]): PipelineDocument {
  const nodes: PipelineNode[] = [];
  const links: Link[] = [];
  // An array's iteration reaches the items that are added during it.
  const all = [...roots];
  for (const { under, ...node } of all) {
    nodes.push(node);
    for (const [output, children] of Object.entries(under)) {
      for (const child of [children].flat()) {
        links.push({ from: node.id, output, to: child.id });
        all.push(child);
      }
    }
  }
  return { nodes, links };
}
