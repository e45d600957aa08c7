import { ActionIcon, Button, NumberInput } from "@mantine/core";
import { IconChevronLeft, IconChevronRight } from "@tabler/icons-react";
import { useState } from "react";
import { formatNumber } from "@/server/graph/amounts";
import type { ShownLoop } from "@/server/graph/trace/slice";
import classes from "./steps.module.css";

const troubles = [
  { state: "failed", color: "red" },
  { state: "waiting", color: "yellow" },
] as const;

interface TurnPickerProps {
  title: string;
  loop: ShownLoop;
  /** The turn that was asked for, which may still be on its way. */
  asked: number | undefined;
  onTurn(turn: number): void;
}

export function TurnPicker({ title, loop, asked, onTurn }: TurnPickerProps) {
  const [typed, setTyped] = useState<number | string>();
  const turn = asked !== undefined && asked < loop.count ? asked : loop.shown.turn;
  const goToNextOf = (turns: number[]) => goTo(turns.find((each) => each > turn) ?? turns[0] ?? turn);

  function goTo(next: number) {
    setTyped(undefined);
    onTurn(next);
  }

  function type(value: number | string) {
    setTyped(value);
    if (typeof value === "number" && value >= 1 && value <= loop.count) onTurn(value - 1);
  }

  return (
    <div className={classes.turns} role="group" aria-label={`Turns of ${title}`}>
      <ActionIcon size="sm" aria-label="Previous turn" disabled={turn === 0} onClick={() => goTo(turn - 1)}>
        <IconChevronLeft size={14} />
      </ActionIcon>
      Turn
      <NumberInput
        aria-label="Turn"
        size="xs"
        w={`calc(${String(loop.count).length}ch + 1.75rem)`}
        hideControls
        allowDecimal={false}
        min={1}
        max={loop.count}
        value={typed ?? turn + 1}
        onChange={type}
        onBlur={() => setTyped(undefined)}
      />
      of {formatNumber(loop.count)}
      <ActionIcon
        size="sm"
        aria-label="Next turn"
        disabled={turn + 1 >= loop.count}
        onClick={() => goTo(turn + 1)}
      >
        <IconChevronRight size={14} />
      </ActionIcon>
      {troubles.map(
        ({ state, color }) =>
          loop[state].length > 0 && (
            <Button
              key={state}
              size="compact-xs"
              variant="light"
              color={color}
              title="Go to the next one"
              onClick={() => goToNextOf(loop[state])}
            >
              {formatNumber(loop[state].length)} {state}
            </Button>
          ),
      )}
    </div>
  );
}
