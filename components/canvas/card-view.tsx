import { util } from "@joint/core";
import { memo } from "react";
import { createPortal } from "react-dom";
import { CardBadges, stateLabels } from "./card-badges";
import classes from "./card.module.css";
import { Tint } from "./contract-tile";
import { CARD_WIDTH, HEADER_HEIGHT, heightOf, INPUT_Y, ROW_HEIGHT, ROWS_PADDING } from "./geometry";
import { ContractIcon } from "./icons";
import type { Card } from "./model";
import { OutputView } from "./output-view";

/** It leaves room on the right for the label of `error`. */
const PART_WIDTH = CARD_WIDTH - 80;

interface CardViewProps {
  card: Card;
  host: SVGGElement;
  selected: boolean;
  /** Free outputs offer a "+". */
  addable: boolean;
  /** Only its shape is drawn. */
  outline: boolean;
}

function CardDrawing({ card, host, selected, addable, outline }: CardViewProps) {
  const state = card.mark?.state;
  const name = [card.title, card.notice?.label, state && stateLabels[state]].filter(Boolean).join(", ");

  return createPortal(
    <g
      className={classes.card}
      role="group"
      aria-label={name}
      aria-current={selected || undefined}
      data-card={card.id}
      data-state={state}
      data-notice={card.notice?.severity}
    >
      {outline ? (
        <rect
          className={classes.outline}
          style={{ color: `var(--mantine-color-${card.color}-6)` }}
          data-body
          width={CARD_WIDTH}
          height={heightOf(card)}
          rx={12}
        />
      ) : (
        <Details card={card} addable={addable} />
      )}
    </g>,
    host,
  );
}

function Details({ card, addable }: Pick<CardViewProps, "card" | "addable">) {
  const height = heightOf(card);
  return (
    <>
      <rect className={classes.halo} x={-4} y={-4} width={CARD_WIDTH + 8} height={height + 8} rx={16} />
      <rect className={classes.shadow} y={2} width={CARD_WIDTH} height={height} rx={12} />
      <rect className={classes.body} data-body width={CARD_WIDTH} height={height} rx={12} />
      <Tint icon={card.icon} color={card.color} inset={14} />
      <foreignObject x={60} y={12} width={CARD_WIDTH - 72} height={40}>
        <div className={classes.title} data-title>
          {card.title}
        </div>
        <div className={classes.caption} title={card.caption}>
          {card.caption}
        </div>
      </foreignObject>
      {height > HEADER_HEIGHT && (
        <path className={classes.rule} d={`M 1 ${HEADER_HEIGHT} H ${CARD_WIDTH - 1}`} />
      )}
      {card.hasInput && (
        <rect className={classes.input} x={-2.5} y={INPUT_Y - 7} width={5} height={14} rx={2} />
      )}
      {card.outputs.map((output) => (
        <OutputView key={output.name} card={card} output={output} addable={addable} />
      ))}
      {card.parts?.map(({ icon, label }, row) => (
        <foreignObject
          key={row}
          x={14}
          y={HEADER_HEIGHT + ROWS_PADDING + row * ROW_HEIGHT}
          width={PART_WIDTH}
          height={ROW_HEIGHT}
        >
          <div className={classes.part} title={label} data-part>
            <ContractIcon name={icon} size={14} />
            <span>{label}</span>
          </div>
        </foreignObject>
      ))}
      <CardBadges notice={card.notice} mark={card.mark} />
    </>
  );
}

/** JointJS places the card, so a change of position draws nothing again. */
function drawsTheSame(a: CardViewProps, b: CardViewProps): boolean {
  if (a.host !== b.host || a.selected !== b.selected || a.addable !== b.addable || a.outline !== b.outline)
    return false;
  return a.card === b.card || util.isEqual({ ...a.card, position: b.card.position }, b.card);
}

export const CardView = memo(CardDrawing, drawsTheSame);
