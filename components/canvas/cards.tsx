import { useStore } from "zustand";
import { useShallow } from "zustand/react/shallow";
import { CardView } from "./card-view";
import { boxOf, overlaps } from "./geometry";
import type { Card } from "./model";
import type { Scene } from "./scene";
import { legibleArea } from "./viewport";

/** With more cards than this, those out of view or too small to read are only outlined. */
const MOST_IN_FULL = 100;

interface CardsProps {
  scene: Scene;
  cards: Card[];
  selected: string[];
  addable: boolean;
}

export function Cards({ scene, cards, selected, addable }: CardsProps) {
  const few = cards.length <= MOST_IN_FULL;
  const area = useStore(
    scene.store,
    useShallow(({ view }) => (few ? undefined : legibleArea(view))),
  );
  const chosen = new Set(selected);
  return cards.map((card) => (
    <CardView
      key={card.id}
      card={card}
      host={scene.hostOf(card.id)}
      selected={chosen.has(card.id)}
      addable={addable}
      outline={!few && !(area && overlaps(area, boxOf(card)))}
    />
  ));
}
