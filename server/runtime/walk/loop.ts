import type { Scope, Value } from "@/server/expressions/value";
import type { Loop } from "@/server/nodes/context";
import { placeInTurn, type TurnEntry } from "../journal/entry";
import { isTurnOf } from "../journal/ledger";
import type { Run } from "../run";
import { readClock } from "./pace";
import type { Step } from "./step";
import { noExports, walkInOrder, withExports, withKeys, type Exports, type Soon } from "./tree";

/** Walks a loop's unfinished turns, and gives what every turn collected, in order. */
export async function walkLoop(step: Step, loop: Loop): Promise<Value[]> {
  const { walk, node, place, at } = step;
  const { ledger } = walk.journal;
  const begun = ledger.step(node, place);
  if (begun) step.at = begun.at ?? 0;
  else walk.journal.record({ node, place, status: "running", at: at || undefined });

  const { progress, turns } = ledger.loop(node, place);
  const inOrder = (loop.concurrency ?? 1) === 1;
  let next = progress.next;
  let end = loop.turns;
  let carried = progress.carried === undefined ? (loop.initial ?? null) : progress.carried;
  let failure: { error: unknown } | undefined;
  step.clock = progress.clock;

  async function takeTurns(): Promise<void> {
    while (next < end && !failure) {
      const turn = next++;
      const now = inOrder ? step.clock : undefined;
      if (walk.mustPause(readClock())) await walk.pause();
      const taken = turns.get(turn) ?? takeTurn(step, loop, { turn, carried, now });
      const finished = taken instanceof Promise ? await taken : taken;
      if (finished.carried !== undefined) carried = finished.carried;
      if (finished.clock) step.clock = Math.max(step.clock ?? 0, finished.clock);
      if (finished.last) end = turn + 1;
    }
  }
  const takers = Math.min(loop.concurrency ?? 1, end - next);
  const take = () => takeTurns().catch((error: unknown) => void (failure ??= { error }));
  // The turns start on a fresh stack, so that no depth of nested loops can overflow it.
  await Promise.resolve();
  await walk.branches.fork(Array.from({ length: takers }, () => take));
  if (failure) throw failure.error;
  // What it collects is read from the body's keys, which weren't known when the step began.
  step.guessed ||= walk.guesses?.areReadBy(step.instruction.node.config) ?? false;

  const earlier = progress.next > 0 && loop.after ? await walk.journal.read(progress.since) : [];
  const collected: Value[] = Array.from({ length: end }, () => null);
  for (const entry of [...earlier.filter((entry) => isTurnOf(progress, entry)), ...turns.values()]) {
    collected[entry.turn] = entry.collected ?? null;
  }
  return collected;
}

interface Turn {
  turn: number;
  carried: Value;
  now: number | undefined;
}

function takeTurn(step: Step, loop: Loop, { turn, carried, now = 0 }: Turn): Soon<TurnEntry> {
  const { walk, instruction, position, node, place } = step;
  const keys = loop.keys(turn, carried);
  if (step.standIn || step.guessed) walk.guesses?.add(Object.keys(keys));
  const inner = placeInTurn(place, node, turn);
  const isNew = position.isNew || !walk.journal.ledger.hasBegun(inner);
  if (isNew) walk.journal.record({ node, place, begin: turn, keys });

  const scope = withKeys(walk, position.scope, keys, now);
  const exports = noExports(scope);
  const within = { describe: () => `turn ${turn + 1} of ${instruction.name}`, outer: position.within };
  const body = walkInOrder(walk, instruction.children.get(loop.output) ?? [], {
    scope,
    place: inner,
    isNew,
    run: loop.handles ? handling(position.run ?? walk.run, loop.handles(turn)) : position.run,
    exports,
    within,
  });
  const end = () => endTurn(step, loop, turn, scope, exports);
  return body instanceof Promise ? body.then(end) : end();
}

function endTurn(step: Step, loop: Loop, turn: number, scope: Scope, exports: Exports): TurnEntry {
  const { walk, position, node, place } = step;
  const read = loop.after?.(withExports(scope, exports), turn);
  const entry: TurnEntry = {
    node,
    place,
    turn,
    collected: read?.collected,
    carried: read?.carried,
    last: read?.last || undefined,
    clock: exports.now > position.scope.now ? exports.now : undefined,
  };
  walk.journal.record(entry);
  return entry;
}

function handling(run: Run, { message, conversation }: ReturnType<NonNullable<Loop["handles"]>>): Run {
  const messages = [...(run.options.messages ?? []), message];
  return { ...run, options: { ...run.options, conversation, messages } };
}
