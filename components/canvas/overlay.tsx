import { ActionIcon } from "@mantine/core";
import { IconPlus, IconTrash } from "@tabler/icons-react";
import { useMemo } from "react";
import { useStore } from "zustand";
import classes from "./canvas.module.css";
import { boundsOf, boxOf, edgeMiddle, inflate } from "./geometry";
import type { CanvasEditing, Card, Group, Point } from "./model";
import type { Scene } from "./scene";
import { toWindow } from "./viewport";

const DOT_SPACING = 24;
const GROUP_PADDING = 16;
/** Room for the title, and for the badges above the first card. */
const GROUP_HEADING = 48;

/** What lies under the cards: the dots, and the groups' frames. */
export function Backdrop({ scene, cards, groups }: { scene: Scene; cards: Card[]; groups: Group[] }) {
  const view = useStore(scene.store, (state) => state.view);
  const doublings = Math.max(0, Math.ceil(Math.log2(0.7 / view.scale)));
  const spacing = DOT_SPACING * view.scale * 2 ** doublings;
  const dots = { backgroundSize: `${spacing}px ${spacing}px`, backgroundPosition: `${view.x}px ${view.y}px` };
  const frames = useMemo(() => framesOf(groups, cards), [groups, cards]);
  return (
    <div className={classes.backdrop} style={dots}>
      <div style={{ transform: `translate(${view.x}px, ${view.y}px) scale(${view.scale})` }}>{frames}</div>
    </div>
  );
}

function framesOf(groups: Group[], cards: Card[]) {
  const boxes = new Map(groups.length > 0 ? cards.map((card) => [card.id, boxOf(card)]) : []);
  return groups.map(({ id, title, tags = [], cards: members }) => {
    const { x, y, width, height } = inflate(
      boundsOf(members.flatMap((card) => boxes.get(card) ?? [])),
      GROUP_PADDING,
    );
    const box = { left: x, top: y - GROUP_HEADING, width, height: height + GROUP_HEADING };
    return (
      <div key={id} className={classes.group} style={box} data-group={id}>
        <b>{title}</b>
        {tags.map((tag) => (
          <span key={tag}>{tag}</span>
        ))}
      </div>
    );
  });
}

/** What follows the pointer: a hovered edge's buttons, the marquee, and the reason for a refusal. */
export function Overlay({ scene, editing }: { scene: Scene; editing: CanvasEditing }) {
  const { view, hoveredEdge, marquee, refusal, landing } = useStore(scene.store);
  const at = (point: Point) => {
    const { x, y } = toWindow(view, point);
    return { left: x, top: y };
  };
  const edge = hoveredEdge === undefined ? undefined : scene.edges.get(hoveredEdge);
  const from = edge && scene.cards.get(edge.from);
  const to = edge && scene.cards.get(edge.to);
  const middle = from && to && edgeMiddle(from, edge.output, to);
  const leave = () => scene.store.setState({ hoveredEdge: undefined });

  return (
    <>
      {middle && edge.mark !== "suggested" && (
        <ActionIcon.Group className={classes.edgeTools} style={at(middle)} data-edge-tools onClick={leave}>
          {editing.onInsert && (
            <ActionIcon
              variant="default"
              size={26}
              aria-label="Add a node on this link"
              onClick={() => editing.onInsert?.(edge, scene.spotAt(middle))}
            >
              <IconPlus size={15} />
            </ActionIcon>
          )}
          <ActionIcon
            variant="default"
            size={26}
            aria-label="Delete this link"
            onClick={() => editing.onDisconnect(edge)}
          >
            <IconTrash size={14} />
          </ActionIcon>
        </ActionIcon.Group>
      )}
      {marquee && (
        <div
          className={classes.marquee}
          style={{ ...at(marquee), width: marquee.width * view.scale, height: marquee.height * view.scale }}
        />
      )}
      {landing && <div className={classes.landing} style={at(landing)} />}
      {refusal && (
        <div className={classes.refusal} role="status" style={at(refusal.point)}>
          {refusal.reason}
        </div>
      )}
    </>
  );
}
