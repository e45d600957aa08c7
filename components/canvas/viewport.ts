import { centreOf, inflate } from "./geometry";
import type { Box, Point } from "./model";

/** A canvas point `p` is drawn at `p * scale + (x, y)`, in a window of this width and height. */
export interface Viewport extends Box {
  scale: number;
}

const MIN_SCALE = 0.01;
const MAX_SCALE = 2;
const READABLE_SCALE = 0.6;
/** A panel that opens zooms out no further than this. Titles can still be read. */
const SQUEEZED_SCALE = 0.45;
const LEGIBLE_SCALE = 0.3;
const MARGIN = 64;
const TILE = 512;
const EDGE = 32;
const EDGE_SPEED = 0.8;

export function toCanvas(view: Viewport, point: Point): Point {
  return { x: (point.x - view.x) / view.scale, y: (point.y - view.y) / view.scale };
}

export function toWindow(view: Viewport, point: Point): Point {
  return { x: point.x * view.scale + view.x, y: point.y * view.scale + view.y };
}

export function visibleBox(view: Viewport): Box {
  const { width, height, scale } = view;
  return { ...toCanvas(view, { x: 0, y: 0 }), width: width / scale, height: height / scale };
}

/** The area in view, if any text in it can be made out. It is rounded outwards, so it seldom changes in a pan. */
export function legibleArea(view: Viewport): Box | undefined {
  if (view.width === 0 || view.scale < LEGIBLE_SCALE) return undefined;
  const { x, y, width, height } = inflate(visibleBox(view), MARGIN);
  const start = (at: number) => Math.floor(at / TILE) * TILE;
  const span = (length: number) => (Math.ceil(length / TILE) + 1) * TILE;
  return { x: start(x), y: start(y), width: span(width), height: span(height) };
}

export function pannedBy(view: Viewport, dx: number, dy: number): Viewport {
  return { ...view, x: view.x + dx, y: view.y + dy };
}

export function centredOn(view: Viewport, point: Point): Viewport {
  const x = Math.round(view.width / 2 - point.x * view.scale);
  const y = Math.round(view.height / 2 - point.y * view.scale);
  return { ...view, x, y };
}

/** Zooms about a canvas point, which stays where it is in the window. */
export function zoomedBy(view: Viewport, factor: number, about = centreOf(visibleBox(view))): Viewport {
  const scale = Math.min(MAX_SCALE, Math.max(MIN_SCALE, view.scale * factor));
  const shrink = view.scale - scale;
  return { ...pannedBy(view, about.x * shrink, about.y * shrink), scale };
}

export function fitted(view: Viewport, box: Box, largest = 1): Viewport {
  const room = inflate(view, -MARGIN);
  const scale = Math.max(MIN_SCALE, Math.min(largest, room.width / box.width, room.height / box.height));
  return centredOn({ ...view, scale }, centreOf(box));
}

export function shows(view: Viewport, box: Box): boolean {
  const { x, y, width, height } = visibleBox(view);
  return box.x >= x && box.y >= y && box.x + box.width <= x + width && box.y + box.height <= y + height;
}

/** All of it in a window that has changed its size, unless that would make it too small to read. */
export function refitted(view: Viewport, all: Box, largest: number): Viewport {
  const whole = fitted(view, all, largest);
  return whole.scale >= Math.min(SQUEEZED_SCALE, view.scale) ? whole : view;
}

/** How far to pan in a millisecond while something is dragged to this point of the window, near or past its edge. */
export function edgePull({ width, height }: Viewport, point: Point): Point {
  const depth = (past: number) => Math.min(1, Math.max(0, past / EDGE + 1));
  const pull = (at: number, length: number) => EDGE_SPEED * (depth(-at) - depth(at - length));
  return { x: pull(point.x, width), y: pull(point.y, height) };
}

/** The first view: all of it if that can be read, and otherwise its beginning. */
export function opening(view: Viewport, all: Box, first: Box): Viewport {
  const whole = fitted(view, all);
  if (whole.scale >= READABLE_SCALE) return whole;
  const scale = 0.75;
  const middle = centreOf(all.height * scale + MARGIN <= view.height ? all : first);
  return { ...centredOn({ ...view, scale }, middle), x: MARGIN - first.x * scale };
}

/** Pans as little as brings the box into view. */
export function revealing(view: Viewport, box: Box): Viewport {
  const near = toWindow(view, box);
  const far = toWindow(view, { x: box.x + box.width, y: box.y + box.height });
  const dx = Math.max(MARGIN / 2 - near.x, Math.min(0, view.width - MARGIN - far.x));
  const dy = Math.max(MARGIN - near.y, Math.min(0, view.height - MARGIN - far.y));
  return pannedBy(view, Math.round(dx), Math.round(dy));
}

/** Goes to the box, close enough to read it. */
export function focusedOn(view: Viewport, box: Box): Viewport {
  return centredOn({ ...view, scale: view.scale < READABLE_SCALE ? 1 : view.scale }, centreOf(box));
}
