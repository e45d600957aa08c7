import classes from "./card.module.css";
import { ContractIcon } from "./icons";

/** A contract's icon on its tint, as a card shows it. `color` is a Mantine colour's name. */
export function ContractTile({ icon, color }: { icon: string; color: string }) {
  return (
    <svg className={classes.tile} width={32} height={32} viewBox="0 0 36 36" aria-hidden>
      <Tint icon={icon} color={color} />
    </svg>
  );
}

export function Tint({ icon, color, inset = 0 }: { icon: string; color: string; inset?: number }) {
  return (
    <g className={classes.tint} style={{ color: `var(--mantine-color-${color}-6)` }}>
      <rect x={inset} y={inset} width={36} height={36} rx={9} />
      <ContractIcon name={icon} x={inset + 8} y={inset + 8} size={20} />
    </g>
  );
}
