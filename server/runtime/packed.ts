import type { ValueObject } from "@/server/expressions/value";
import { placeInTurn, type Entry, type Placed, type StepEntry, type TurnEntry } from "./entry";

/** JSON has null where these had undefined. */
type PackedStep = [
  node: string,
  at: number,
  ms: number,
  produced?: ValueObject | null,
  follow?: string | null,
];

type PackedTurn = [
  turn: number,
  keys: ValueObject,
  end: Pick<TurnEntry, "collected" | "carried" | "last" | "clock">,
  steps: PackedStep[],
];

/** Turns of one loop whose steps were only computed. Written out in full, their entries would be mostly names. */
export interface PackedEntry extends Placed {
  packed: PackedTurn[];
}

/** What a journal row is a list of. */
export type StoredEntry = Entry | PackedEntry;

/** What packing saves on each entry, about. The trace's limit counts it, since reading the trace takes the memory again. */
export const SAVED_BYTES = 50;

export function canBePacked(entry: Entry): entry is StepEntry {
  return "produced" in entry && entry.status === "succeeded" && !entry.guessed && !entry.clock;
}

export function packTurn(
  keys: ValueObject,
  steps: StepEntry[],
  { turn, collected, carried, last, clock }: TurnEntry,
): PackedTurn {
  const end = carried === undefined && !last && !clock ? { collected } : { collected, carried, last, clock };
  return [turn, keys, end, steps.map(packStep)];
}

function packStep({ node, at = 0, ms = 0, produced, follow }: StepEntry): PackedStep {
  return follow === undefined ? [node, at, ms, produced] : [node, at, ms, produced, follow];
}

export function unpack(stored: StoredEntry[]): Entry[] {
  return stored.flatMap((entry) =>
    "packed" in entry ? entry.packed.flatMap((turn) => unpackTurn(entry, turn)) : entry,
  );
}

function unpackTurn({ node, place }: Placed, [turn, keys, end, steps]: PackedTurn): Entry[] {
  const inner = placeInTurn(place, node, turn);
  return [...steps.map((step) => unpackStep(inner, step)), { node, place, turn, keys, ...end }];
}

function unpackStep(place: string, [node, at, ms, produced, follow]: PackedStep): StepEntry {
  return {
    node,
    place,
    status: "succeeded",
    at,
    ms,
    produced: produced ?? undefined,
    follow: follow ?? undefined,
  };
}
