/**
 * Shares the thread. Walks compute for a few milliseconds of each turn of the event loop, and when that
 * is used up, the cabinets that are waiting take the following turns one by one.
 */
const SLICE_MS = 8;

/** Taken before Next loads, which wraps `Date.now` in checks that cost more than a step does. */
export const readClock = Date.now;

let sliceStart: number | undefined;
const waiting = new Map<string, (() => void)[]>();

function openSlice(now: number): void {
  sliceStart = now;
  setImmediate(nextTurn);
}

function nextTurn(): void {
  sliceStart = undefined;
  const [first] = waiting;
  if (!first) return;

  const [cabinetId, walks] = first;
  waiting.delete(cabinetId);
  openSlice(Date.now());
  for (const resume of walks) resume();
}

export function sliceIsOver(now: number): boolean {
  if (sliceStart === undefined) openSlice(now);
  return now - (sliceStart ?? now) > SLICE_MS;
}

export function awaitTurn(cabinetId: string): Promise<void> {
  return new Promise((resume) => {
    const walks = waiting.get(cabinetId);
    if (walks) walks.push(resume);
    else waiting.set(cabinetId, [resume]);
  });
}
