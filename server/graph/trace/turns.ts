/** The turn to show of each loop, by its node. */
export type Turns = Record<string, number>;

/** The loops around a step, outermost first, from a place such as `orders:3/lines:0`. */
export function turnsOf(place: string | undefined): [loop: string, turn: number][] {
  const parts = [...(place ?? "").matchAll(/([^/:]+):(\d+)/g)];
  return parts.map(([, loop = "", turn]) => [loop, Number(turn)]);
}

export function turnsAt(place: string | undefined): Turns {
  return Object.fromEntries(turnsOf(place));
}

/** Written as a place, for a URL. `turnsAt` reads it back. */
export function writeTurns(turns: Turns): string {
  return Object.entries(turns)
    .map(([loop, turn]) => `${loop}:${turn}`)
    .join("/");
}
