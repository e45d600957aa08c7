import { useMemo, type PointerEvent } from "react";
import { useStore } from "zustand";
import classes from "./canvas.module.css";
import { boundsOf, boxOf, inflate } from "./geometry";
import type { Box, Card } from "./model";
import type { Scene } from "./scene";
import { centredOn, visibleBox } from "./viewport";

function contains(outer: Box, inner: Box): boolean {
  const both = boundsOf([outer, inner]);
  return both.width <= outer.width + 1 && both.height <= outer.height + 1;
}

/** The whole drawing in small, shown while some of it is out of view. Pressing on it goes there. */
export function Minimap({ scene, cards }: { scene: Scene; cards: Card[] }) {
  const view = useStore(scene.store, (state) => state.view);
  const { bounds, shapes } = useMemo(() => {
    const outlines = new Map<string, string>();
    for (const card of cards) {
      const { x, y, width, height } = boxOf(card);
      const color = card.mark?.state === "failed" || card.notice?.severity === "error" ? "red" : card.color;
      outlines.set(color, `${outlines.get(color) ?? ""}M${x} ${y}h${width}v${height}h${-width}z`);
    }
    return { bounds: boundsOf(cards.map(boxOf)), shapes: [...outlines] };
  }, [cards]);

  function follow(event: PointerEvent<SVGSVGElement>) {
    const matrix = event.currentTarget.getScreenCTM();
    if (event.buttons !== 1 || !matrix) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix.inverse());
    scene.look((current) => centredOn(current, point));
  }

  const visible = visibleBox(view);
  if (view.width === 0 || contains(visible, bounds)) return null;
  const frame = inflate(bounds, 160);
  return (
    <svg
      className={classes.minimap}
      role="img"
      aria-label="Minimap"
      viewBox={`${frame.x} ${frame.y} ${frame.width} ${frame.height}`}
      onPointerDown={follow}
      onPointerMove={follow}
    >
      {shapes.map(([color, outline]) => (
        <path key={color} d={outline} style={{ color: `var(--mantine-color-${color}-5)` }} />
      ))}
      <rect {...visible} />
    </svg>
  );
}
