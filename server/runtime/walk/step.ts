import type { ValueObject } from "@/server/expressions/value";
import { isMemoryShort, LARGE_BYTES } from "@/server/foundations/memory";
import { ON_PURPOSE } from "@/server/graph/trace/step";
import type { NodeContext, Outcome } from "@/server/nodes/context";
import { ERROR_KEY } from "@/server/nodes/define";
import { outOfMemory, StepFailure } from "@/server/nodes/failure";
import { addressOf, type StepEntry, type StepError } from "../journal/entry";
import { stepErrorOf } from "./attempts";
import { makeChange, makeEffect, makeWait } from "./calls";
import { walkLoop } from "./loop";
import { readClock } from "./pace";
import type { Instruction } from "./program";
import type { Position } from "./tree";
import type { Walk } from "./walk";

const MAX_TRACE_SIZE = 100 * 2 ** 20;

/** A node's turn at one place, while it lasts. */
export interface Step {
  walk: Walk;
  instruction: Instruction;
  position: Position;
  node: string;
  place: string | undefined;
  /** Milliseconds after the run was accepted. A step that waited began in an earlier walk. */
  at: number;
  timeoutSeconds?: number;
  retries?: number;
  /** When its last call or turn ended. */
  clock?: number;
  /** A simulation left out one of its calls. */
  skipped?: boolean;
  /** A placeholder stood in for one of its calls. */
  standIn?: boolean;
  /** What it reads rests on a placeholder, here or in a run that it called. */
  guessed: boolean;
}

/** Runs one node and records its step. A failure that no output takes fails the run, and never returns. */
export function takeStep(
  walk: Walk,
  instruction: Instruction,
  position: Position,
  now: number,
): StepEntry | Promise<StepEntry> {
  const at = now - walk.run.createdAt;
  const { id: node, config } = instruction.node;
  const guessed = walk.guesses?.areReadBy(config) ?? false;
  const step: Step = { walk, instruction, position, node, place: position.place, at, guessed };
  try {
    const outcome = instruction.run(contextFor(step));
    if (!(outcome instanceof Promise)) return succeed(step, outcome);
    return outcome.then(
      (settled) => succeed(step, settled),
      (error: unknown) => fail(step, error),
    );
  } catch (error) {
    return fail(step, error);
  }
}

function contextFor(step: Step): NodeContext<never> {
  const { walk, instruction, position } = step;
  if (walk.journal.ledger.size > MAX_TRACE_SIZE) {
    throw new StepFailure(
      "trace_limit",
      "The run's trace has passed its limit of 100 MB. Split the work over runs.",
    );
  }
  if (walk.journal.ledger.size > LARGE_BYTES && isMemoryShort()) throw outOfMemory();

  const config = instruction.config(position.scope, walk.guesses?.rescue);
  if (typeof config.timeout_seconds === "number") step.timeoutSeconds = config.timeout_seconds;
  if (typeof config.retries === "number") step.retries = config.retries;
  return {
    // The config was compiled from the same fields that the handler's type is inferred from.
    config: config as never,
    scope: position.scope,
    run: position.run ? { ...walk.about, conversation: position.run.options.conversation } : walk.about,
    effect: (effect) => makeEffect(step, effect),
    change: (change) => makeChange(step, change),
    wait: (wait) => makeWait(step, wait),
    loop: (loop) => walkLoop(step, loop),
    respond: (answer) => walk.journal.answer(step.guessed ? { ...answer, guessed: true } : answer),
  };
}

function succeed(step: Step, { follow, keys }: Outcome): StepEntry {
  const { sample } = step.instruction.node;
  const pinned = step.standIn && sample !== undefined;
  const guessed = step.standIn ? !pinned : step.guessed;
  return record(step, {
    status: step.skipped ? "skipped" : "succeeded",
    produced: pinned && keys ? Object.fromEntries(Object.keys(keys).map((key) => [key, sample])) : keys,
    follow: follow === "next" ? undefined : follow,
    guessed: guessed || undefined,
  });
}

function fail(step: Step, thrown: unknown): StepEntry | Promise<never> {
  const { walk, instruction, node } = step;
  const error = stepErrorOf(walk, thrown);
  if (instruction.catches) {
    const produced = { [ERROR_KEY]: errorKey(node, error) };
    return record(step, { status: "failed", error, follow: instruction.catches, produced });
  }

  record(step, { status: "failed", error });
  const verb = error.code === ON_PURPOSE ? "ended the run" : "failed";
  const message = `${instruction.name} ${verb}${describeWithin(step.position)}. ${error.message}`;
  return walk.fail({ code: error.code, message, node });
}

function errorKey(node: string, { code, message, details }: StepError): ValueObject {
  return { ...details, code, message, node };
}

function describeWithin({ within }: Position): string {
  let text = "";
  for (let around = within; around; around = around.outer)
    text += `${text ? "," : ""} in ${around.describe()}`;
  return text;
}

function record(
  step: Step,
  result: Pick<StepEntry, "status" | "produced" | "follow" | "error" | "guessed">,
): StepEntry {
  const { walk, node, place, at } = step;
  const entry: StepEntry = {
    node,
    place,
    status: result.status,
    at: at || undefined,
    ms: readClock() - walk.run.createdAt - at || undefined,
    produced: result.produced,
    follow: result.follow,
    error: result.error,
    guessed: result.guessed,
    clock: walk.guesses ? simulatedClock(step) : step.clock,
  };
  walk.journal.record(entry);
  return entry;
}

/** A replay reads the times that the recorded run read. */
function simulatedClock(step: Step): number | undefined {
  const { recording } = step.walk.setting;
  return recording ? recording.clocks.get(addressOf(step)) : step.clock;
}
