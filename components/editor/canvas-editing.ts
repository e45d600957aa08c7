import { CARD_WIDTH, INPUT_Y, snap } from "@/components/canvas/geometry";
import type { CanvasEditing, Point } from "@/components/canvas/model";
import { linkFault } from "@/server/graph/tree";
import { add, change, link } from "./actions";
import type { Placement } from "./edits/add";
import { moveNodes } from "./edits/arrange";
import { disconnect } from "./edits/links";
import type { Session } from "./session";

/** A card with its input at the point. */
function beginningAt({ x, y }: Point): Point {
  return { x: snap(x), y: snap(y - INPUT_Y) };
}

export function freePlacement({ x, y }: Point): Placement {
  return { kind: "free", position: beginningAt({ x: x - CARD_WIDTH / 2, y }) };
}

/** Turns what is done on the canvas into edits of the draft. */
export function canvasEditing(session: Session): CanvasEditing {
  const { store, contracts } = session;
  const { show } = store.getState();
  return {
    onMove: (positions) => change(session, (document) => moveNodes(document, contracts, positions)),
    connectionFault: (connection) => linkFault(store.getState().document, connection),
    onConnect: (connection) => link(session, connection),
    onDisconnect: (edge) => change(session, (document) => disconnect(document, edge)),
    onInsert: (edge, { client }) => show({ kind: "add", placement: { kind: "on", link: edge }, at: client }),
    onAdd(outlet, { client, point }, dragged) {
      const position = dragged ? beginningAt(point) : undefined;
      show({ kind: "add", placement: { kind: "branch", ...outlet, position }, at: client });
    },
    onMenu(cardId, { client, point }) {
      const { selected } = store.getState();
      const pressed = cardId === undefined ? [] : [cardId];
      show({ kind: "menu", nodes: selected.includes(cardId ?? "") ? selected : pressed, at: client, point });
    },
    onDrop(type, point, target) {
      if (!target) add(session, type, freePlacement(point));
      else add(session, type, "to" in target ? { kind: "on", link: target } : { kind: "branch", ...target });
    },
  };
}
