import { Button } from "@mantine/core";
import { useStore } from "zustand";
import classes from "./canvas.module.css";
import { edgeMiddle, inputPoint, outputPoint, overlaps } from "./geometry";
import { between } from "./glide";
import type { CanvasEditing, Card, Edge, Point } from "./model";
import type { Scene } from "./scene";
import { toWindow, visibleBox } from "./viewport";

/** Further out, the buttons would hide the cards. */
const LEAST_SCALE = 0.55;

interface SuggestionsProps {
  scene: Scene;
  cards: Card[];
  edges: Edge[];
  editing: CanvasEditing;
}

/** A button on each suggested edge in view, which draws it. */
export function Suggestions({ scene, cards, edges, editing }: SuggestionsProps) {
  const view = useStore(scene.store, (state) => state.view);
  if (view.scale < LEAST_SCALE) return null;
  const byId = new Map(cards.map((card) => [card.id, card]));

  return edges.map((edge) => {
    const [from, to] = [byId.get(edge.from), byId.get(edge.to)];
    const spot = from && to && buttonPoint(from, edge.output, to);
    if (!spot || !overlaps(visibleBox(view), { ...spot, width: 1, height: 1 })) return null;
    const { x, y } = toWindow(view, spot);
    return (
      <Button
        key={edge.id}
        className={classes.suggestion}
        style={{ left: x, top: y }}
        variant="default"
        size="compact-xs"
        radius="xl"
        onClick={() => editing.onConnect(edge)}
      >
        Connect
      </Button>
    );
  });
}

/** A quarter of the way along a forward edge's curve, before it crosses others and while it is plain whose it is. */
function buttonPoint(from: Card, output: string, to: Card): Point {
  const [start, end] = [outputPoint(from, output), inputPoint(to)];
  if (end.x <= start.x) return edgeMiddle(from, output, to);
  return { x: between(start.x, end.x, 0.297), y: between(start.y, end.y, 0.156) };
}
