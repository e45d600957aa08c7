import type { dia } from "@joint/core";
import { draftCell } from "./cells";
import { panAtEdge } from "./edge-pan";
import { boxBetween, boxOf, inflate, inputPoint, outputPoint, overlaps, snap } from "./geometry";
import type { CanvasEditing, Card, Point, Spot } from "./model";
import type { Scene } from "./scene";
import { pannedBy, zoomedBy } from "./viewport";

export interface Listeners {
  selected: string[];
  onSelect?(ids: string[]): void;
  editing?: CanvasEditing;
}

/** One press of the pointer. It is a click until it has moved a few pixels. */
interface Gesture {
  drag(spot: Spot): void;
  /** One that ends somewhere can reach past the window's edge, which pans. */
  drop?(spot: Spot): void;
  click?(spot: Spot): void;
}

const DRAG_DISTANCE = 4;

export function listen(scene: Scene, listeners: () => Listeners): void {
  const { paper } = scene;
  const spotOf = (event: { clientX?: number; clientY?: number }) =>
    scene.spotAtClient({ x: event.clientX ?? 0, y: event.clientY ?? 0 });
  let press: { gesture: Gesture; start: Point; dragging: boolean } | undefined;
  let pointer: Point;
  let stopPanning: (() => void) | undefined;

  function release() {
    stopPanning?.();
    stopPanning = undefined;
    press = undefined;
  }

  function begin(event: dia.Event, card?: Card) {
    release();
    scene.container.focus({ preventScroll: true });
    const spot = spotOf(event);
    press = {
      gesture: gestureFor(scene, listeners(), event, spot, card),
      start: spot.client,
      dragging: false,
    };
  }

  function move(event: dia.Event) {
    if (!press) return;
    const spot = spotOf(event);
    press.dragging ||=
      Math.hypot(spot.client.x - press.start.x, spot.client.y - press.start.y) > DRAG_DISTANCE;
    if (!press.dragging) return;
    const { drag, drop } = press.gesture;
    drag(spot);
    pointer = spot.client;
    if (drop)
      stopPanning ??= panAtEdge(
        scene,
        () => pointer,
        () => drag(scene.spotAtClient(pointer)),
      );
  }

  function end(event: dia.Event) {
    if (press?.dragging) press.gesture.drop?.(spotOf(event));
    else press?.gesture.click?.(spotOf(event));
    release();
  }

  const cardOf = (view: dia.CellView) => scene.cards.get(view.model.get("cardId"));
  paper.on("blank:pointerdown", (event) => begin(event));
  paper.on("cell:pointerdown", (view, event) => begin(event, cardOf(view)));
  paper.on("blank:pointermove", move);
  paper.on("cell:pointermove", (_view, event) => move(event));
  paper.on("blank:pointerup", end);
  paper.on("cell:pointerup", (_view, event) => end(event));
  // JointJS's own menu events come at the press, which a menu that opens then takes for one outside it.
  scene.container.addEventListener("contextmenu", (event) => {
    const card = event.target instanceof Element ? event.target.closest("[data-card]") : null;
    listeners().editing?.onMenu?.(card?.getAttribute("data-card") ?? undefined, spotOf(event));
  });
  paper.on("link:mouseenter link:pointerclick", (view: dia.LinkView) => {
    if (!press?.dragging) scene.store.setState({ hoveredEdge: view.model.get("edgeId") });
  });
  paper.on("paper:pan", (event, dx, dy) => {
    event.preventDefault();
    scene.look((view) => pannedBy(view, -dx, -dy));
  });
  paper.on("paper:pinch", (_event, x, y, factor) => scene.look((view) => zoomedBy(view, factor, { x, y })));
}

function gestureFor(scene: Scene, listeners: Listeners, event: dia.Event, spot: Spot, card?: Card): Gesture {
  const { selected, onSelect, editing } = listeners;
  const extending = Boolean(editing && (event.shiftKey || event.metaKey || event.ctrlKey));
  if (!card) {
    if (extending) return marquee(scene, spot, (ids) => onSelect?.([...new Set([...selected, ...ids])]));
    return { ...pan(scene, spot), click: () => onSelect?.([]) };
  }

  const port = event.target instanceof Element ? event.target.closest("[data-port]") : null;
  const output = port?.getAttribute("data-port");
  if (editing && output) return connect(scene, editing, card, output);

  const isSelected = selected.includes(card.id);
  const toggled = isSelected ? selected.filter((id) => id !== card.id) : [...selected, card.id];
  const dragging = editing?.onMove
    ? carry(scene, editing, spot, isSelected ? selected : [card.id])
    : pan(scene, spot);
  return { ...dragging, click: () => onSelect?.(extending ? toggled : [card.id]) };
}

function pan(scene: Scene, start: Spot): Gesture {
  const { view } = scene.store.getState();
  return {
    drag: ({ client }) =>
      scene.look(() => pannedBy(view, client.x - start.client.x, client.y - start.client.y)),
  };
}

function cardsIn(scene: Scene, a: Point, b: Point, margin = 0): Card[] {
  const area = inflate(boxBetween(a, b), margin);
  return [...scene.cards.values()].filter((card) => overlaps(area, boxOf(card)));
}

function marquee(scene: Scene, start: Spot, select: (ids: string[]) => void): Gesture {
  return {
    drag: ({ point }) => scene.store.setState({ marquee: boxBetween(start.point, point) }),
    drop({ point }) {
      scene.store.setState({ marquee: undefined });
      select(cardsIn(scene, start.point, point).map((card) => card.id));
    },
  };
}

/** Only the cells move during the drag; the owner hears of it once, at the drop. */
function carry(scene: Scene, editing: CanvasEditing, start: Spot, ids: string[]): Gesture {
  const cards = ids.flatMap((id) => scene.cards.get(id) ?? []);
  function positionsAt({ point }: Spot): Map<string, Point> {
    const dx = snap(point.x - start.point.x);
    const dy = snap(point.y - start.point.y);
    return new Map(cards.map(({ id, position }) => [id, { x: position.x + dx, y: position.y + dy }]));
  }
  return {
    drag(spot) {
      for (const [id, { x, y }] of positionsAt(spot)) scene.elementOf(id)?.position(x, y);
    },
    drop: (spot) => editing.onMove?.(positionsAt(spot)),
  };
}

function connect(scene: Scene, editing: CanvasEditing, card: Card, output: string): Gesture {
  const outlet = { from: card.id, output };
  const draft = draftCell(card, output, outputPoint(card, output));
  const targetAt = (point: Point) => cardsIn(scene, point, point, 12).findLast(({ id }) => id !== card.id);
  return {
    drag({ point }) {
      const target = targetAt(point);
      const reason = target && editing.connectionFault({ ...outlet, to: target.id });
      draft.target(target && !reason ? inputPoint(target) : point);
      draft.attr("root/data-refused", reason ? true : null);
      if (!draft.graph) scene.graph.addCell(draft);
      scene.store.setState({ refusal: reason ? { point, reason } : undefined });
    },
    drop(spot) {
      draft.remove();
      scene.store.setState({ refusal: undefined });
      const target = targetAt(spot.point);
      if (target) editing.onConnect({ ...outlet, to: target.id });
      else editing.onAdd?.(outlet, spot, true);
    },
    click: (spot) => editing.onAdd?.(outlet, spot, false),
  };
}
