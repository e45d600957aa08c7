import { Button } from "@mantine/core";
import { useStore } from "zustand";
import classes from "./canvas.module.css";
import { edgeMiddle, overlaps } from "./geometry";
import type { CanvasEditing, Card, Edge } from "./model";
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
    const middle = from && to && edgeMiddle(from, edge.output, to);
    if (!middle || !overlaps(visibleBox(view), { ...middle, width: 1, height: 1 })) return null;
    const { x, y } = toWindow(view, middle);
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
