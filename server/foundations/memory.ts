import { getHeapStatistics } from "node:v8";

/*
 * Each limit holds for one body or one run, and many at once could still fill the heap. The process would then die,
 * and again at each restart, as it took up the same runs. So what is large is refused while memory is short.
 */

/** The collector runs before garbage has filled half of what is free, so garbage alone doesn't reach this. */
const USABLE_PART = 0.85;

/** What is smaller than this is never refused. */
export const LARGE_BYTES = 64 * 1024;

/** What parsed JSON takes, at most: for each byte of it, and for each list or object. */
const PER_BYTE = 5;
const PER_CONTAINER = 64;
const [BRACE, BRACKET] = Buffer.from("{[");

/** Buffers lie outside the heap, and are counted as if they didn't. */
function freeBytes(): number {
  const { heap_size_limit, used_heap_size, external_memory } = getHeapStatistics();
  return heap_size_limit * USABLE_PART - used_heap_size - external_memory;
}

let last = { at: 0, isShort: false };

/** Cheap enough for every step, since it looks only once in a millisecond. */
export function isMemoryShort(): boolean {
  const at = Date.now();
  if (at !== last.at) last = { at, isShort: freeBytes() < 0 };
  return last.isShort;
}

export function hasMemoryToParse(bytes: Buffer): boolean {
  if (bytes.length < LARGE_BYTES) return true;
  const containers = (freeBytes() - bytes.length * PER_BYTE) / PER_CONTAINER;
  // Each takes two bytes to write, so they are counted only when memory is already tight.
  return containers > bytes.length / 2 || containers > countOpeners(bytes);
}

function countOpeners(bytes: Buffer): number {
  let count = 0;
  for (let at = 0; at < bytes.length; at++) if (bytes[at] === BRACE || bytes[at] === BRACKET) count++;
  return count;
}
