import { useMemo, type KeyboardEvent } from "react";
import { ContractIcon } from "@/components/canvas/icons";
import { titleOf } from "@/components/canvas/pipeline-drawing";
import type { ShownStep } from "@/server/graph/trace/slice";
import { turnsOf } from "@/server/graph/trace/turns";
import { treeOf } from "@/server/graph/tree";
import { contractOf } from "@/server/graph/walk-fields";
import { formatDuration } from "../format";
import { stateOf, Status } from "../status";
import type { TraceProps } from "./model";
import classes from "./steps.module.css";
import { TurnPicker } from "./turn-picker";

const moves: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

/** The steps in order, each with its place in time. A loop shows one turn, indented under it. */
export function StepList({ document, contracts, trace, focus, onFocus }: TraceProps) {
  const tree = useMemo(() => treeOf(document), [document]);
  const steps = useMemo(() => inNestedOrder(trace.steps), [trace]);
  const span = spanOf(steps);
  const current = steps.findIndex(({ node }) => node === focus.node);

  function onKeyDown(event: KeyboardEvent<HTMLElement>, index: number) {
    const move = moves[event.key];
    const next = move && steps[index + move];
    if (!next) return;
    event.preventDefault();
    event.currentTarget.closest("ol")?.children[index + move]?.querySelector("button")?.focus();
    onFocus({ ...focus, node: next.node });
  }

  return (
    <ol className={classes.steps} aria-label="Steps">
      {steps.map((step, index) => {
        const node = tree.node(step.node);
        const title = node ? titleOf(contracts, node) : step.node;
        const state = stateOf(step);
        const isOpen = state === "running" || state === "waiting" || state === "stopped";
        const indent = { paddingLeft: turnsOf(step.place).length * 20 };
        const bar = {
          left: `${(100 * step.at) / span}%`,
          width: isOpen ? undefined : `${(100 * step.ms) / span}%`,
        };
        return (
          <li key={step.node}>
            <button
              type="button"
              className={`${classes.step} mantine-focus-auto`}
              data-step={step.node}
              aria-current={index === current || undefined}
              tabIndex={index === Math.max(current, 0) ? 0 : -1}
              ref={index === current ? reveal : undefined}
              onClick={() => onFocus({ ...focus, node: step.node })}
              onKeyDown={(event) => onKeyDown(event, index)}
            >
              <span className={classes.name} style={indent}>
                <Status state={state} iconOnly />
                <ContractIcon name={(node && contractOf(contracts, node)?.icon) ?? ""} size={14} />
                <span className={classes.title}>{title}</span>
                {step.follow && <span className={classes.follow}>→ {step.follow}</span>}
              </span>
              <span className={classes.track}>
                <span className={classes.bar} data-status={state} style={bar} />
              </span>
              <span className={classes.time}>{isOpen ? state : formatDuration(step.ms)}</span>
            </button>
            {step.loop && (
              <div style={indent}>
                <TurnPicker
                  title={title}
                  loop={step.loop}
                  asked={focus.turns[step.node]}
                  onTurn={(turn) => onFocus({ ...focus, turns: { ...outerTurns(step), [step.node]: turn } })}
                />
              </div>
            )}
          </li>
        );
      })}
    </ol>
  );

  /** Loops inside this one start over, since their turns belong to the turn that is left. */
  function outerTurns(loop: ShownStep) {
    const inner = steps.filter(({ place }) => turnsOf(place).some(([node]) => node === loop.node));
    const kept = Object.entries(focus.turns).filter(([node]) => !inner.some((step) => step.node === node));
    return Object.fromEntries(kept);
  }
}

/** While a step goes on, the timeline keeps room for its bar. */
function spanOf(steps: ShownStep[]): number {
  const latest = Math.max(1, ...steps.map(({ at, ms }) => at + ms));
  return steps.some(({ status }) => status === "running" || status === "waiting") ? 2 * latest : latest;
}

function reveal(element: HTMLElement | null) {
  element?.scrollIntoView({ block: "nearest" });
}

/** Branches that run at once interleave their steps. This puts a turn's steps right under their loop. */
function inNestedOrder(steps: ShownStep[]): ShownStep[] {
  const inside = new Map<string | undefined, ShownStep[]>();
  for (const step of steps) {
    const loop = turnsOf(step.place).at(-1)?.[0];
    const siblings = inside.get(loop) ?? [];
    inside.set(loop, siblings);
    siblings.push(step);
  }
  const under = (loop?: string): ShownStep[] =>
    (inside.get(loop) ?? []).flatMap((step) => [step, ...under(step.node)]);
  return under();
}
