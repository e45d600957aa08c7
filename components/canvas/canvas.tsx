"use client";

import {
  useCallback,
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
  type DragEvent,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  type Ref,
} from "react";
import classes from "./canvas.module.css";
import { Cards } from "./cards";
import { dropTargetAt } from "./drop-target";
import { centreOf, outputPoint } from "./geometry";
import { listen } from "./gestures";
import { Minimap } from "./minimap";
import { DRAG_TYPE, type CanvasEditing, type Card, type Edge, type Group, type Spot } from "./model";
import { directionOf, neighbourOf } from "./neighbour";
import { Backdrop, Overlay } from "./overlay";
import { Scene } from "./scene";
import { Suggestions } from "./suggestions";
import { visibleBox, zoomedBy } from "./viewport";
import { ZOOM_STEP, ZoomControls } from "./zoom-controls";

export interface CanvasHandle {
  focus(): void;
  fit(): void;
  /** Centres the card, close enough to read. */
  goTo(cardId: string): void;
  /** Beside that card, or in the middle of the view. */
  spotNear(cardId?: string): Spot;
}

export interface CanvasProps {
  /** Its accessible name. */
  label: string;
  cards: Card[];
  edges: Edge[];
  groups?: Group[];
  selected?: string[];
  onSelect?(ids: string[]): void;
  /** Without it, the canvas is read-only. */
  editing?: CanvasEditing;
  /** More `CanvasButton`s, beside those for zoom. */
  controls?: ReactNode;
  /** A Mantine colour's name, to tint the background. */
  tint?: string;
  /** For a small canvas, where it would cover the cards. */
  withoutMinimap?: boolean;
  /** Keeps a selected card in the middle, and not merely in view. */
  centresSelected?: boolean;
  autoFocus?: boolean;
  ref?: Ref<CanvasHandle>;
}

/** Fills its parent, which must have a height. */
export function Canvas(props: CanvasProps) {
  const { label, cards, edges, groups = [], selected = [], onSelect, editing, controls, tint, ref } = props;
  const [scene, setScene] = useState<Scene>();
  const [tabbedTo, setTabbedTo] = useState(false);
  const listeners = useRef({ selected, onSelect, editing });
  useLayoutEffect(() => {
    listeners.current = { selected, onSelect, editing };
  });

  const mount = useCallback((container: HTMLDivElement) => {
    const mounted = new Scene(container);
    listen(mounted, () => listeners.current);
    setScene(mounted);
    return () => mounted.dispose();
  }, []);

  useLayoutEffect(() => scene?.show(cards, edges), [scene, cards, edges]);
  useImperativeHandle<CanvasHandle | undefined, CanvasHandle | undefined>(
    ref,
    () => scene && handleOf(scene),
    [scene],
  );

  const { autoFocus } = props;
  useEffect(() => {
    if (autoFocus) scene?.container.focus({ preventScroll: true });
  }, [scene, autoFocus]);

  const { centresSelected } = props;
  const only = selected.length === 1 ? selected[0] : undefined;
  const { x, y } = cards.find((card) => card.id === only)?.position ?? {};
  useEffect(() => scene?.keepInView(only), [scene, only, x, y]);
  useEffect(() => {
    if (only && centresSelected) scene?.goTo(only);
  }, [scene, only, centresSelected]);

  function onKeyDown(event: KeyboardEvent) {
    if (!scene || event.ctrlKey || event.metaKey || event.altKey) return;
    const direction = directionOf(event.key);
    const current = scene.cards.get(selected.at(-1) ?? "");
    if (direction && !event.shiftKey) {
      const next = current ? neighbourOf(cards, edges, current, direction) : cards[0]?.id;
      if (next) onSelect?.([next]);
    } else if (event.key === "+" || event.key === "=") scene.look((view) => zoomedBy(view, ZOOM_STEP));
    else if (event.key === "-") scene.look((view) => zoomedBy(view, 1 / ZOOM_STEP));
    else if (event.key === "0") scene.look((view) => zoomedBy(view, 1 / view.scale));
    else if (event.key === "1") scene.fit();
    else return;
    event.preventDefault();
  }

  function onDrag(event: DragEvent) {
    if (!scene || !editing?.onDrop || !event.dataTransfer.types.includes(DRAG_TYPE)) return;
    event.preventDefault();
    const { point } = scene.spotAtClient({ x: event.clientX, y: event.clientY });
    const near = dropTargetAt(scene.cards, edges, point);
    scene.store.setState({ landing: event.type === "dragover" ? near?.point : undefined });
    if (event.type === "drop") editing.onDrop(event.dataTransfer.getData(DRAG_TYPE), point, near?.target);
  }

  function onMouseOver({ target }: MouseEvent) {
    const onEdge = target instanceof Element && target.closest("[data-to], [data-edge-tools]");
    if (!onEdge && scene?.store.getState().hoveredEdge) scene.store.setState({ hoveredEdge: undefined });
  }

  const suggested = edges.filter(({ mark }) => mark === "suggested");
  const background = tint && `color-mix(in srgb, var(--mantine-color-${tint}-6) 9%, var(--portico-canvas))`;
  return (
    <div
      className={classes.canvas}
      style={{ background }}
      data-editable={editing ? true : undefined}
      onMouseOver={onMouseOver}
      onMouseLeave={() => scene?.store.setState({ hoveredEdge: undefined })}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      {scene && <Backdrop scene={scene} cards={cards} groups={groups} />}
      <div
        ref={mount}
        className={classes.paper}
        role="application"
        aria-label={label}
        tabIndex={0}
        data-tabbed-to={tabbedTo || undefined}
        onKeyUp={({ key }) => key === "Tab" && setTabbedTo(true)}
        onBlur={() => setTabbedTo(false)}
        onKeyDown={onKeyDown}
      />
      {scene && (
        <>
          <Cards scene={scene} cards={cards} selected={selected} addable={Boolean(editing?.onAdd)} />
          {editing && <Overlay scene={scene} editing={editing} />}
          {editing && suggested.length > 0 && (
            <Suggestions scene={scene} cards={cards} edges={suggested} editing={editing} />
          )}
          <ZoomControls scene={scene}>{controls}</ZoomControls>
          {!props.withoutMinimap && <Minimap scene={scene} cards={cards} />}
          <span className={classes.announcement} aria-live="polite">
            {only && cards.find((card) => card.id === only)?.title}
          </span>
        </>
      )}
    </div>
  );
}

function handleOf(scene: Scene): CanvasHandle {
  return {
    focus: () => scene.container.focus({ preventScroll: true }),
    fit: () => scene.fit(),
    goTo: (cardId) => scene.goTo(cardId),
    spotNear(cardId) {
      const card = scene.cards.get(cardId ?? "");
      return scene.spotAt(card ? outputPoint(card, "") : centreOf(visibleBox(scene.store.getState().view)));
    },
  };
}
