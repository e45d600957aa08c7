import { dia, util } from "@joint/core";
import { createStore } from "zustand/vanilla";
import { cardCell, cardCellId, edgeCell, edgeCellId } from "./cells";
import { boundsOf, boxOf, CARD_WIDTH, curveBetween, heightOf, outputY } from "./geometry";
import { between, glide } from "./glide";
import type { Box, Card, Edge, Point, Spot } from "./model";
import {
  fitted,
  focusedOn,
  opening,
  refitted,
  revealing,
  shows,
  toCanvas,
  toWindow,
  type Viewport,
} from "./viewport";

/** What changes with the pointer, and so stays out of the owner's state. */
export interface Transient {
  view: Viewport;
  hoveredEdge?: string;
  marquee?: Box;
  /** Where the thing being dragged in would attach. */
  landing?: Point;
  /** Why the edge being drawn can't end where it is. */
  refusal?: { point: Point; reason: string };
}

const MOST_GLIDING = 40;

/** A JointJS graph and paper, kept in step with the cards and edges that it is shown. */
export class Scene {
  readonly graph = new dia.Graph();
  readonly paper: dia.Paper;
  readonly store = createStore<Transient>(() => ({ view: { x: 0, y: 0, width: 0, height: 0, scale: 1 } }));
  cards = new Map<string, Card>();
  edges = new Map<string, Edge>();
  /** The card that stays in view when the window changes its size. */
  private kept?: string;
  /** Set while the view is meant to show every card: the scale that it returns to when there is room. */
  private framing?: number;
  private readonly hosts = new Map<string, SVGGElement>();
  /** Where the view is gliding to. */
  private flight?: { to: Viewport; stop(): void };
  private stopMoves?: () => void;
  private readonly moving = new Set<string>();
  private readonly observer = new ResizeObserver(() => this.measure());

  constructor(readonly container: HTMLElement) {
    this.paper = new dia.Paper({
      model: this.graph,
      width: "100%",
      height: "100%",
      interactive: false,
      clickThreshold: 4,
      defaultConnectionPoint: { name: "anchor" },
      defaultConnector: curveBetween,
    });
    container.append(this.paper.el);
    this.store.subscribe(({ view }, previous) => {
      if (view === previous.view) return;
      this.paper.matrix({ a: view.scale, b: 0, c: 0, d: view.scale, e: view.x, f: view.y });
    });
    this.observer.observe(container);
  }

  dispose(): void {
    this.flight?.stop();
    this.stopMoves?.();
    this.observer.disconnect();
    this.paper.remove();
  }

  /** The element that a card is drawn into. */
  hostOf(id: string): SVGGElement {
    const host = this.hosts.get(id) ?? document.createElementNS("http://www.w3.org/2000/svg", "g");
    this.hosts.set(id, host);
    return host;
  }

  elementOf(id: string): dia.Element | undefined {
    const cell = this.graph.getCell(cardCellId(id));
    return cell?.isElement() ? cell : undefined;
  }

  /** Touches only the cells that differ from what is drawn. */
  show(cards: Card[], edges: Edge[]): void {
    const before = { cards: this.cards, edges: this.edges };
    this.cards = new Map(cards.map((card) => [card.id, card]));
    this.edges = new Map(edges.map((edge) => [edge.id, edge]));

    this.paper.freeze();
    this.dropStale(before.cards, before.edges);
    const added = [...this.cards.values()].filter((card) => !this.elementOf(card.id));
    const cells = [...added.map(cardCell), ...this.missingEdges()];
    if (before.cards.size === 0) this.graph.resetCells(cells);
    else this.graph.addCells(cells);
    for (const card of cards) this.place(card, before.cards.get(card.id));
    this.glideCards();
    this.paper.unfreeze();

    for (const { id } of added) this.paper.findViewByModel(cardCellId(id))?.el.append(this.hostOf(id));
    if (before.cards.size === 0) this.measure();
  }

  look(change: (view: Viewport) => Viewport): void {
    this.flight?.stop();
    this.flight = undefined;
    this.framing = undefined;
    this.store.setState(({ view }) => ({ view: change(view) }));
  }

  /** Brings a card into view, and keeps it there until another is given, or none. */
  keepInView(id: string | undefined): void {
    this.kept = id;
    if (id === undefined) return;
    this.measure();
    this.fly((view) => this.withKept(view));
  }

  /** Centres a card, close enough to read, in the window as it is now: a panel may just have opened. */
  goTo(id: string): void {
    const card = this.cards.get(id);
    if (!card) return;
    this.measure();
    this.framing = undefined;
    this.fly((view) => focusedOn(view, boxOf(card)));
  }

  fit(): void {
    this.measure();
    this.framing = 1;
    this.fly((view) => fitted(view, this.bounds()));
  }

  spotAtClient(client: Point): Spot {
    const { left, top } = this.container.getBoundingClientRect();
    return { client, point: toCanvas(this.store.getState().view, { x: client.x - left, y: client.y - top }) };
  }

  spotAt(point: Point): Spot {
    const { left, top } = this.container.getBoundingClientRect();
    const { x, y } = toWindow(this.store.getState().view, point);
    return { point, client: { x: x + left, y: y + top } };
  }

  private bounds(): Box {
    return boundsOf([...this.cards.values()].map(boxOf));
  }

  private measure(): void {
    const [first] = this.cards.values();
    const { clientWidth: width, clientHeight: height } = this.container;
    if (!first || width === 0) return;
    const { view } = this.store.getState();
    if (view.width === width && view.height === height) return;
    const sized = { ...view, width, height };
    if (view.width === 0) return this.store.setState({ view: this.firstView(sized, first) });

    const all = this.bounds();
    const before = this.flight?.to ?? view;
    if (shows(before, all)) this.framing ??= before.scale;
    const { framing } = this;
    this.store.setState({ view: sized });
    this.fly((from) => this.withKept(framing ? refitted(from, all, framing) : from));
  }

  private withKept(view: Viewport): Viewport {
    const card = this.cards.get(this.kept ?? "");
    return card ? revealing(view, boxOf(card)) : view;
  }

  /** A comparison opens on what differs. */
  private firstView(view: Viewport, first: Card): Viewport {
    const differing = [...this.cards.values()].filter(differs).map(boxOf);
    const [firstDiffering] = differing;
    if (firstDiffering) return opening(view, boundsOf(differing), firstDiffering);
    return opening(view, this.bounds(), boxOf(first));
  }

  private fly(change: (view: Viewport) => Viewport): void {
    const from = this.store.getState().view;
    const to = change({ ...(this.flight?.to ?? from), width: from.width, height: from.height });
    this.flight?.stop();
    const stop = glide((share) => {
      const [x, y] = [between(from.x, to.x, share), between(from.y, to.y, share)];
      this.store.setState(({ view }) => ({
        view: { ...view, x, y, scale: between(from.scale, to.scale, share) },
      }));
    });
    this.flight = { to, stop };
  }

  /** Takes the cards that have a new position there. So many that it would stutter just jump. */
  private glideCards(): void {
    const moves = [...this.moving].flatMap((id) => {
      const element = this.elementOf(id);
      const to = this.cards.get(id)?.position;
      return element && to ? [{ element, from: element.position(), to }] : [];
    });
    const step = (share: number) => {
      for (const { element, from, to } of moves) {
        element.position(between(from.x, to.x, share), between(from.y, to.y, share));
      }
      if (share === 1) this.moving.clear();
    };
    this.stopMoves?.();
    if (moves.length === 0 || moves.length > MOST_GLIDING) step(1);
    else this.stopMoves = glide(step);
  }

  private dropStale(cards: Map<string, Card>, edges: Map<string, Edge>): void {
    for (const edge of edges.values()) {
      const [was, is] = [cards.get(edge.from), this.cards.get(edge.from)];
      const sameEnd = was && is && outputY(was, edge.output) === outputY(is, edge.output);
      if (sameEnd && util.isEqual(edge, this.edges.get(edge.id))) continue;
      this.graph.getCell(edgeCellId(edge.id))?.remove();
    }
    for (const id of cards.keys()) {
      if (this.cards.has(id)) continue;
      this.elementOf(id)?.remove();
      this.hosts.delete(id);
    }
  }

  private missingEdges(): dia.Link[] {
    return [...this.edges.values()].flatMap((edge) => {
      const from = this.cards.get(edge.from);
      const missing = from && this.cards.has(edge.to) && !this.graph.getCell(edgeCellId(edge.id));
      return missing ? [edgeCell(edge, from)] : [];
    });
  }

  /** Compared with the card as it was, not with its cell, which may be in the middle of a drag. */
  private place(card: Card, was: Card | undefined): void {
    if (!was) return;
    const { x, y } = card.position;
    if (x !== was.position.x || y !== was.position.y) this.moving.add(card.id);
    if (heightOf(card) !== heightOf(was)) this.elementOf(card.id)?.resize(CARD_WIDTH, heightOf(card));
  }
}

function differs({ mark }: Card): boolean {
  return mark?.state === "added" || mark?.state === "removed" || mark?.state === "changed";
}
