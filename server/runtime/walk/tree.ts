import type { Scope, ValueObject } from "@/server/expressions/value";
import { DEFAULT_OUTPUT } from "@/server/graph/document";
import type { StepEntry } from "../journal/entry";
import { isFinished } from "../journal/ledger";
import type { Run } from "../run";
import { readClock } from "./pace";
import type { Instruction } from "./program";
import { takeStep } from "./step";
import type { Walk } from "./walk";

/** What a subtree passes on to the `done` or the loop above it. */
export interface Exports {
  exchange: ValueObject;
  now: number;
}

/** Where a branch is. */
export interface Position {
  scope: Scope;
  place?: string;
  /** No earlier walk has been at this place, so nothing is recorded there. */
  isNew?: boolean;
  /** Inside a turn that handles a message: the run as it is there, in that message's conversation. */
  run?: Run;
  /** Collects the keys produced from here down. Absent when nothing above will read them. */
  exports?: Exports;
  /** The branches and turns around it, innermost first, for the message of a failure. */
  within?: { describe(): string; outer: Position["within"] };
}

/** Most steps are ready at once, and a promise for one would cost more than computing it. */
export type Soon<Result> = Result | Promise<Result>;

/** Computes a chain of steps for as long as each is ready and has one child. */
export function walkTree(walk: Walk, root: Instruction, from: Position): Soon<void> {
  let position = from;
  for (let instruction: Instruction | undefined = root; instruction;) {
    const step = stepAt(walk, instruction, position);
    if (step instanceof Promise || instruction.forks) return walkOn(walk, instruction, step, position);
    position = after(walk, step, position);
    instruction = instruction.children.get(step.follow ?? DEFAULT_OUTPUT)?.[0];
  }
}

function stepAt(walk: Walk, instruction: Instruction, position: Position): Soon<StepEntry> {
  const now = readClock();
  if (walk.mustPause(now))
    return walk.pause().then(() => findOrTake(walk, instruction, position, readClock()));
  return findOrTake(walk, instruction, position, now);
}

function findOrTake(walk: Walk, instruction: Instruction, position: Position, now: number): Soon<StepEntry> {
  const recorded = position.isNew ? undefined : walk.journal.ledger.step(instruction.node.id, position.place);
  return recorded && isFinished(recorded) ? recorded : takeStep(walk, instruction, position, now);
}

/** It awaits even a step that is ready, and so goes on with a fresh stack, which no depth of nesting can overflow. */
async function walkOn(
  walk: Walk,
  instruction: Instruction,
  taken: Soon<StepEntry>,
  from: Position,
): Promise<void> {
  const step = await taken;
  const position = after(walk, step, from);
  const exit = instruction.children.get(step.follow ?? DEFAULT_OUTPUT) ?? [];
  if (!instruction.branches && !instruction.done) return walkInOrder(walk, exit, position);
  return walkInOrder(walk, instruction.done ?? [], await walkUntilDone(walk, instruction, exit, position));
}

export function walkInOrder(walk: Walk, children: Instruction[], position: Position): Soon<void> {
  if (children.length > 1) return walkEach(walk, children, position);
  return children[0] && walkTree(walk, children[0], position);
}

async function walkEach(walk: Walk, children: Instruction[], position: Position): Promise<void> {
  for (const child of children) await walkTree(walk, child, position);
}

/** Walks the exit taken or the branches, and gives the position that `done` starts from. */
async function walkUntilDone(
  walk: Walk,
  instruction: Instruction,
  exit: Instruction[],
  position: Position,
): Promise<Position> {
  const paths = instruction.branches?.map((branch) => [branch]) ?? [exit];
  const walks = paths.map((children) => {
    const describe = () => `branch ${children[0]?.name} of ${instruction.name}`;
    const within = instruction.branches ? { describe, outer: position.within } : position.within;
    return { children, inner: { ...position, exports: noExports(position.scope), within } };
  });
  await walk.branches.fork(
    walks.map(
      ({ children, inner }) =>
        async () =>
          walkInOrder(walk, children, inner),
    ),
  );

  // In the order of the links, so the result doesn't depend on which branch ended first.
  const merged = noExports(position.scope);
  for (const { inner } of walks) addExports(merged, inner.exports);
  if (position.exports) addExports(position.exports, merged);
  return withScope(position, withExports(position.scope, merged));
}

function after(walk: Walk, step: StepEntry, position: Position): Position {
  const { produced, clock = 0 } = step;
  if (step.guessed) walk.guesses?.add(Object.keys(produced ?? {}));
  if (!produced && !clock) return position;
  if (position.exports) addKeys(walk, position.exports, produced, clock);
  return withScope(position, withKeys(walk, position.scope, produced, clock));
}

/** Spelled out, since a spread takes several times as long once it has met objects of many forms. */
function withScope({ place, isNew, run, exports, within }: Position, scope: Scope): Position {
  return { scope, place, isNew, run, exports, within };
}

/** `keys` has full key names. */
export function withKeys(
  walk: Walk,
  { input, exchange, now }: Scope,
  keys: ValueObject | undefined,
  clock: number,
): Scope {
  const scope = { input, exchange: Object.assign({}, exchange), now };
  addKeys(walk, scope, keys, clock);
  return scope;
}

function addKeys(walk: Walk, target: Exports, keys: ValueObject | undefined, clock: number): void {
  const { program } = walk.setting;
  for (const key in keys) target.exchange[program.nameInExchange(key)] = keys[key] ?? null;
  if (clock > target.now) target.now = clock;
}

export function noExports(scope: Scope): Exports {
  return { exchange: {}, now: scope.now };
}

function addExports(target: Exports, added: Exports): void {
  Object.assign(target.exchange, added.exchange);
  target.now = Math.max(target.now, added.now);
}

export function withExports(scope: Scope, exports: Exports): Scope {
  return {
    input: scope.input,
    exchange: Object.assign({}, scope.exchange, exports.exchange),
    now: Math.max(scope.now, exports.now),
  };
}
