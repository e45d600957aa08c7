import {
  IconArrowsSplit,
  IconBrandTelegram,
  IconMessage,
  IconSparkles,
  IconWorld,
} from "@tabler/icons-react";
import classes from "./front.module.css";

const WIDTH = 200;
const HEIGHT = 60;

const cards = [
  { x: 10, y: 70, icon: IconBrandTelegram, color: "teal", title: "Start", caption: "A customer writes" },
  { x: 260, y: 70, icon: IconSparkles, color: "iris", title: "Agent", caption: "What do they want?" },
  { x: 510, y: 70, icon: IconArrowsSplit, color: "orange", title: "Router", caption: "refund, or otherwise" },
  { x: 790, y: 14, icon: IconWorld, color: "pink", title: "HTTP call", caption: "POST /refunds" },
  { x: 790, y: 126, icon: IconMessage, color: "teal", title: "Channel", caption: "Answer them" },
];

/** A drawing of a pipeline, with one run's path lit. */
export function Sketch() {
  return (
    <svg
      className={classes.sketch}
      viewBox="0 0 1000 210"
      role="img"
      aria-label="A pipeline: a customer's message goes through an agent and a router, to an HTTP call or an answer"
    >
      <path d="M710 100c40 0 40 56 80 56" />
      <path className={classes.taken} d="M210 100h50M460 100h50M710 100c40 0 40-56 80-56" />
      {cards.map(({ x, y, icon: Icon, color, title, caption }) => (
        <g key={title} transform={`translate(${x} ${y})`}>
          <rect className={classes.card} width={WIDTH} height={HEIGHT} rx={12} />
          <rect x={12} y={12} width={36} height={36} rx={9} fill={`var(--mantine-color-${color}-light)`} />
          <Icon x={20} y={20} size={20} color={`var(--mantine-color-${color}-light-color)`} />
          <text x={60} y={27}>
            {title}
          </text>
          <text className={classes.quiet} x={60} y={44}>
            {caption}
          </text>
        </g>
      ))}
    </svg>
  );
}
