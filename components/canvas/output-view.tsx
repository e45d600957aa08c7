import {
  IconAlertTriangle,
  IconArrowRight,
  IconArrowsSplit2,
  IconFlag,
  IconRepeat,
  type Icon,
} from "@tabler/icons-react";
import classes from "./card.module.css";
import { CARD_WIDTH, outputY, ROW_HEIGHT } from "./geometry";
import type { Card, CardOutput, OutputStyle } from "./model";

const styleIcons: Partial<Record<OutputStyle, Icon>> = {
  route: IconArrowRight,
  error: IconAlertTriangle,
  body: IconRepeat,
  branches: IconArrowsSplit2,
  done: IconFlag,
};

export function OutputView({ card, output, addable }: { card: Card; output: CardOutput; addable: boolean }) {
  const StyleIcon = styleIcons[output.style];
  const place = output.label ? `at ${output.label} of ${card.title}` : `after ${card.title}`;
  return (
    <g
      className={classes.output}
      data-style={output.style}
      data-vacancy={output.vacancy}
      transform={`translate(${CARD_WIDTH} ${outputY(card, output.name)})`}
    >
      {output.label && (
        <foreignObject x={14 - CARD_WIDTH} y={-ROW_HEIGHT / 2} width={CARD_WIDTH - 26} height={ROW_HEIGHT}>
          <div className={classes.row}>
            <span>{output.label}</span>
            {StyleIcon && <StyleIcon size={13} aria-hidden />}
          </div>
        </foreignObject>
      )}
      {addable && output.vacancy && (
        <g className={classes.add} data-port={output.name} role="button" aria-label={`Add a node ${place}`}>
          <path d="M 5 0 H 22" />
          <rect x={22} y={-9} width={18} height={18} rx={5} />
          <path className={classes.plus} d="M 27 0 h 8 M 31 -4 v 8" />
        </g>
      )}
      <circle className={classes.port} data-port={output.name} r={4.5} />
      <circle className={classes.grip} data-port={output.name} data-grip r={11} />
    </g>
  );
}
