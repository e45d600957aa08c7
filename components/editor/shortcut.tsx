import { useOs } from "@mantine/hooks";
import classes from "./editor.module.css";

const SYMBOLS: Record<string, string> = { ArrowUp: "↑", ArrowDown: "↓", Delete: "Del" };
const MAC: Record<string, string> = { ...SYMBOLS, mod: "⌘", shift: "⇧", alt: "⌥", Delete: "⌫" };
const OTHERS: Record<string, string> = { ...SYMBOLS, mod: "Ctrl", shift: "Shift", alt: "Alt" };

/** Keys such as `mod+Z`, as this keyboard names them. */
export function Shortcut({ keys }: { keys: string }) {
  const names = useOs() === "macos" ? MAC : OTHERS;
  return (
    <span className={classes.shortcut}>
      {keys.split(/(?<=.)\+/).map((key) => (
        <kbd key={key}>{names[key] ?? key}</kbd>
      ))}
    </span>
  );
}
