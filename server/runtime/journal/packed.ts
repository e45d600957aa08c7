import type { Value, ValueObject } from "@/server/expressions/value";
import { placeInTurn, type Entry, type Placed, type StepEntry, type TurnEntry } from "./entry";

/**
 * Turns of one loop whose steps were only computed. Written out in full, their entries would be mostly names,
 * so `packed` is one flat list, in which a name is its position in `names`:
 *
 *     turn   = its number, fields (its keys), fields (how it ended), the count of its steps, step…
 *     step   = node, at, ms, follow or null, fields (what it produced)
 *     fields = their count, then a name and a value for each
 */
export interface PackedEntry extends Placed {
  names: string[];
  packed: Value[];
}

/** What a journal row is a list of. */
export type StoredEntry = Entry | PackedEntry;

/** What packing saves on each entry, about. The trace's limit counts it, since reading the trace takes the memory again. */
export const SAVED_BYTES = 64;

export function canBePacked(entry: Entry): entry is StepEntry {
  return "produced" in entry && entry.status === "succeeded" && !entry.guessed && !entry.clock;
}

export class Packer {
  readonly entry: PackedEntry;
  private readonly positions = new Map<string, number>();

  constructor({ node, place }: Placed) {
    this.entry = { node, place, names: [], packed: [] };
  }

  addTurn(keys: ValueObject, steps: StepEntry[], { turn, collected, carried, last, clock }: TurnEntry): void {
    const { packed } = this.entry;
    packed.push(turn);
    this.addFields(keys);
    this.addFields({ collected, carried, last, clock });
    packed.push(steps.length);
    for (const { node, at = 0, ms = 0, follow, produced } of steps) {
      packed.push(this.positionOf(node), at, ms, follow === undefined ? null : this.positionOf(follow));
      this.addFields(produced);
    }
  }

  private addFields(fields: Record<string, Value | undefined> | undefined): void {
    const { packed } = this.entry;
    const start = packed.push(0);
    for (const name in fields) {
      const value = fields[name];
      if (value !== undefined) packed.push(this.positionOf(name), value);
    }
    packed[start - 1] = (packed.length - start) / 2;
  }

  private positionOf(name: string): number {
    let position = this.positions.get(name);
    if (position === undefined) this.positions.set(name, (position = this.entry.names.push(name) - 1));
    return position;
  }
}

export function unpack(stored: StoredEntry[]): Entry[] {
  return stored.flatMap((entry) => ("packed" in entry ? unpackTurns(entry) : entry));
}

function unpackTurns({ node, place, names, packed }: PackedEntry): Entry[] {
  let position = 0;
  const value = () => packed[position++] ?? null;
  const number = () => Number(value());
  const nameAt = (cell: Value) => names[Number(cell)] ?? "";

  function fields(): ValueObject {
    const object: ValueObject = {};
    for (let left = number(); left > 0; left--) object[nameAt(value())] = value();
    return object;
  }

  function step(place: string): StepEntry {
    const [node, at, ms, exit] = [nameAt(value()), number(), number(), value()];
    const follow = exit === null ? undefined : nameAt(exit);
    return { node, place, status: "succeeded", at, ms, follow, produced: fields() };
  }

  const entries: Entry[] = [];
  while (position < packed.length) {
    const turn: TurnEntry = { node, place, turn: number(), keys: fields(), ...fields() };
    const inner = placeInTurn(place, node, turn.turn);
    for (let left = number(); left > 0; left--) entries.push(step(inner));
    entries.push(turn);
  }
  return entries;
}
