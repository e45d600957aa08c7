import { useMemo, type KeyboardEvent, type MouseEvent } from "react";
import { titleOf } from "@/components/canvas/pipeline-drawing";
import type { ShownStep } from "@/server/graph/trace/slice";
import { turnsOf } from "@/server/graph/trace/turns";
import { treeOf } from "@/server/graph/tree";
import { contractOf } from "@/server/graph/walk-fields";
import type { TraceProps } from "./model";
import { indentOf, StepRow } from "./step-row";
import classes from "./steps.module.css";
import { TurnPicker } from "./turn-picker";

const moves: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

/** The steps in order, each with its place in time. A loop shows one turn, indented under it. */
export function StepList({ document, contracts, trace, focus, onFocus }: TraceProps) {
  const tree = useMemo(() => treeOf(document), [document]);
  const steps = useMemo(() => inNestedOrder(trace.steps), [trace]);
  const span = spanOf(steps);
  const current = steps.findIndex(({ node }) => node === focus.node);

  function onClick({ target }: MouseEvent) {
    const node = nodeOfRow(target);
    if (node) onFocus({ ...focus, node });
  }

  function onKeyDown(event: KeyboardEvent) {
    const from = nodeOfRow(event.target);
    const move = moves[event.key];
    if (!from || !move) return;
    const index = steps.findIndex(({ node }) => node === from) + move;
    const next = steps[index];
    if (!next) return;
    event.preventDefault();
    event.currentTarget.children[index]?.querySelector("button")?.focus();
    onFocus({ ...focus, node: next.node });
  }

  /** Loops inside this one start over, since their turns belong to the turn that is left. */
  function showTurn(loop: string, turn: number) {
    const inner = steps.filter(({ place }) => turnsOf(place).some(([node]) => node === loop));
    const kept = Object.entries(focus.turns).filter(([node]) => !inner.some((step) => step.node === node));
    onFocus({ ...focus, turns: { ...Object.fromEntries(kept), [loop]: turn } });
  }

  return (
    <ol className={classes.steps} aria-label="Steps" onClick={onClick} onKeyDown={onKeyDown}>
      {steps.map((step, index) => {
        const node = tree.node(step.node);
        const title = node ? titleOf(contracts, node) : step.node;
        return (
          <li key={step.node}>
            <StepRow
              step={step}
              title={title}
              icon={(node && contractOf(contracts, node)?.icon) ?? ""}
              span={span}
              isCurrent={index === current}
              isTabStop={index === Math.max(current, 0)}
            />
            {step.loop && (
              <div style={indentOf(step)}>
                <TurnPicker
                  title={title}
                  loop={step.loop}
                  asked={focus.turns[step.node]}
                  onTurn={(turn) => showTurn(step.node, turn)}
                />
              </div>
            )}
          </li>
        );
      })}
    </ol>
  );
}

function nodeOfRow(target: EventTarget): string | undefined {
  return target instanceof Element ? target.closest<HTMLElement>("[data-step]")?.dataset.step : undefined;
}

/** While a step goes on, the timeline keeps room for its bar. */
function spanOf(steps: ShownStep[]): number {
  const latest = Math.max(1, ...steps.map(({ at, ms }) => at + ms));
  return steps.some(({ status }) => status === "running" || status === "waiting") ? 2 * latest : latest;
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
