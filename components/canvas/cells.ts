import { dia } from "@joint/core";
import { CARD_WIDTH, heightOf, INPUT_Y, outputY } from "./geometry";
import type { Card, Edge, Point } from "./model";

/** Ends are placed by the model's geometry, so drawing an edge never measures the page. */
function endAt(id: string, dx: number, dy: number): dia.Link.EndJSON {
  return { id: cardCellId(id), anchor: { name: "topLeft", args: { dx, dy, useModelGeometry: true } } };
}

// Cards and edges share one space of ids in the graph.
export const cardCellId = (id: string) => `card:${id}`;
export const edgeCellId = (id: string) => `edge:${id}`;

/** An empty group that JointJS places and hit-tests. React draws the card inside it. */
export function cardCell(card: Card): dia.Element {
  return new dia.Element<dia.Element.Attributes>({
    id: cardCellId(card.id),
    type: "card",
    cardId: card.id,
    z: 2,
    markup: [],
    position: card.position,
    size: { width: CARD_WIDTH, height: heightOf(card) },
  });
}

const line = { tagName: "path", selector: "line", className: "line" };
const labelMarkup = [
  { tagName: "circle", className: "order", attributes: { r: 8 } },
  { tagName: "text", selector: "text", className: "order-text" },
];

export function edgeCell(edge: Edge, from: Card): dia.Link {
  const label = { markup: labelMarkup, position: { distance: -18 } };
  const text = { text: edge.label, textAnchor: "middle", textVerticalAnchor: "middle", fontSize: 10 };
  return new dia.Link({
    id: edgeCellId(edge.id),
    type: "edge",
    edgeId: edge.id,
    z: 1,
    markup: [{ tagName: "path", selector: "reach", className: "reach" }, line],
    source: endAt(edge.from, CARD_WIDTH, outputY(from, edge.output)),
    target: endAt(edge.to, 0, INPUT_Y),
    labels: edge.label ? [{ ...label, attrs: { text } }] : [],
    attrs: {
      root: {
        "data-from": edge.from,
        "data-output": edge.output,
        "data-to": edge.to,
        "data-style": edge.style,
        "data-mark": edge.mark ?? null,
      },
      reach: { connection: true },
      line: { connection: true },
    },
  });
}

/** The edge that follows the pointer while one is being drawn. */
export function draftCell(from: Card, output: string, to: Point): dia.Link {
  return new dia.Link({
    type: "draft",
    z: 3,
    markup: [line],
    source: endAt(from.id, CARD_WIDTH, outputY(from, output)),
    target: to,
    attrs: { root: { "data-draft": true }, line: { connection: true } },
  });
}
