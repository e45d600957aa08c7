/** What the canvas draws. It knows cards and edges, and nothing of pipelines. */
export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export type OutputStyle = "plain" | "route" | "fallback" | "error" | "body" | "branches" | "done" | "portal";

export interface CardOutput {
  name: string;
  /** An output with a label gets a row of its own. The one without sits beside the title. */
  label?: string;
  style: OutputStyle;
  /** Nothing is linked to it: `wanted` when something has to be. */
  vacancy?: "open" | "wanted";
}

/** Something that a card has inside it, such as an agent's tool. */
export interface CardPart {
  icon: string;
  label: string;
}

export type TraceState = "running" | "waiting" | "succeeded" | "failed" | "skipped" | "stopped" | "unreached";
export type DiffState = "added" | "removed" | "changed";

export interface CardMark {
  state?: TraceState | DiffState;
  /** A few characters above the card: "×200", "1.2 s". */
  badge?: string;
}

export interface CardNotice {
  severity: "setup" | "error" | "warning";
  label: string;
  /** Shown on hover. */
  detail: string;
}

export interface Card {
  id: string;
  position: Point;
  title: string;
  caption: string;
  /** A name from `icons.tsx`. */
  icon: string;
  /** A Mantine colour's name. */
  color: string;
  hasInput: boolean;
  outputs: CardOutput[];
  /** Listed on the left of the rows that the outputs are on the right of. */
  parts?: CardPart[];
  notice?: CardNotice;
  mark?: CardMark;
}

/** A `suggested` edge isn't there yet, and offers to be drawn. */
export type EdgeMark = "lit" | "unreached" | "added" | "removed" | "chosen" | "suggested";

export interface Outlet {
  from: string;
  output: string;
}

export interface Connection extends Outlet {
  to: string;
}

export interface Edge extends Connection {
  id: string;
  style: OutputStyle;
  /** A small number near its end. */
  label?: string;
  mark?: EdgeMark;
}

/** A titled frame around some cards. */
export interface Group {
  id: string;
  title: string;
  /** A word or two each, after the title. */
  tags?: string[];
  cards: string[];
}

/** Where the pointer was, in the window and on the canvas. */
export interface Spot {
  client: Point;
  point: Point;
}

/** What a person may do to the drawing. The canvas only reports it; its owner changes the cards and edges. */
export interface CanvasEditing {
  /** Without it the cards stay where they are put. */
  onMove?(positions: Map<string, Point>): void;
  /** Why that edge can't be drawn, if it can't. */
  connectionFault(connection: Connection): string | undefined;
  onConnect(connection: Connection): void;
  onDisconnect(edge: Edge): void;
  /** An output's "+" was pressed, or an edge was `dragged` from it to an empty place. */
  onAdd?(outlet: Outlet, spot: Spot, dragged: boolean): void;
  onInsert?(edge: Edge, spot: Spot): void;
  onMenu?(cardId: string | undefined, spot: Spot): void;
  /** Something with `DRAG_TYPE` was dropped, on an edge or an output if one was near. */
  onDrop?(data: string, point: Point, target: Edge | Outlet | undefined): void;
}

export const DRAG_TYPE = "application/x-portico-card";
