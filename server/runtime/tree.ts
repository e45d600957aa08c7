import type { Scope, ValueObject } from "@/server/expressions/value";
import { DEFAULT_OUTPUT } from "@/server/graph/document";
import type { StepEntry } from "./entry";
import { isFinished } from "./ledger";
import { readClock } from "./pace";
import type { Instruction } from "./program";
import type { Run } from "./run";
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
  /** Inside a turn that handles a message: the run as it is there, in that message's conversation. */
  run?: Run;
  /** Collects the keys produced from here down. Absent when nothing above will read them. */
  exports?: Exports;
  /** The branches and turns around it, innermost first, for the message of a failure. */
  within?: { describe(): string; outer: Position["within"] };
}

const KEY_PREFIX = "exchange.".length;

export async function walkTree(walk: Walk, root: Instruction, from: Position): Promise<void> {
  let position = from;
  // The last child is taken by this loop, so a long chain needs no deep recursion.
  for (let next: Instruction | undefined = root; next;) {
    const instruction: Instruction = next;
    let now = readClock();
    if (walk.mustPause(now)) now = await walk.pause().then(readClock);

    const recorded = walk.journal.ledger.step(instruction.node.id, position.place);
    const taken = recorded && isFinished(recorded) ? recorded : takeStep(walk, instruction, position, now);
    // Most steps are ready at once, and awaiting one would cost more than computing it.
    const step = taken instanceof Promise ? await taken : taken;
    if (step.guessed) walk.guesses?.add(Object.keys(step.produced ?? {}));
    position = after(step, position);

    let children = instruction.branches ? undefined : instruction.children.get(step.follow ?? DEFAULT_OUTPUT);
    if (instruction.branches || instruction.done) {
      position = await walkUntilDone(walk, instruction, children, position);
      children = instruction.done;
    }
    next = children?.at(-1);
    if (children && children.length > 1) {
      await onFreshStack();
      await walkInOrder(walk, children.slice(0, -1), position);
    }
  }
}

/** Awaited before going a level down, so that no depth of nesting can overflow the stack. */
export function onFreshStack(): Promise<void> {
  return Promise.resolve();
}

export function walkInOrder(walk: Walk, children: Instruction[], position: Position): Promise<void> {
  const [only] = children;
  return only && children.length === 1 ? walkTree(walk, only, position) : walkEach(walk, children, position);
}

async function walkEach(walk: Walk, children: Instruction[], position: Position): Promise<void> {
  for (const child of children) await walkTree(walk, child, position);
}

/** Walks the exit taken or the branches, and gives the position that `done` starts from. */
async function walkUntilDone(
  walk: Walk,
  instruction: Instruction,
  exit: Instruction[] | undefined,
  position: Position,
): Promise<Position> {
  await onFreshStack();
  const paths = instruction.branches?.map((branch) => [branch]) ?? [exit ?? []];
  const walks = paths.map((children) => {
    const describe = () => `branch ${children[0]?.name} of ${instruction.name}`;
    const within = instruction.branches ? { describe, outer: position.within } : position.within;
    return { children, inner: { ...position, exports: noExports(position.scope), within } };
  });
  await walk.branches.fork(
    walks.map(
      ({ children, inner }) =>
        () =>
          walkInOrder(walk, children, inner),
    ),
  );

  // In the order of the links, so the result doesn't depend on which branch ended first.
  const merged = noExports(position.scope);
  for (const { inner } of walks) addExports(merged, inner.exports);
  if (position.exports) addExports(position.exports, merged);
  return { ...position, scope: withExports(position.scope, merged) };
}

function after(step: StepEntry, position: Position): Position {
  if (!step.produced && !step.clock) return position;
  const own = { exchange: exchangeOf(step.produced), now: step.clock ?? 0 };
  if (position.exports) addExports(position.exports, own);
  return { ...position, scope: withExports(position.scope, own) };
}

/** From full key names to the names inside `exchange`. */
export function exchangeOf(keys: ValueObject = {}): ValueObject {
  const exchange: ValueObject = {};
  for (const key in keys) exchange[key.slice(KEY_PREFIX)] = keys[key] ?? null;
  return exchange;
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
