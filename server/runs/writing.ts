import { LRUCache } from "lru-cache";
import { singleton } from "@/server/foundations/singleton";
import { subscribe } from "./progress";

export interface Writing {
  /** What each agent has written so far, by its node. */
  texts: Map<string, string>;
  stop(): void;
}

export function watchWriting(runId: string, onText?: (node: string, text: string) => void): Writing {
  const texts = new Map<string, string>();
  const stop = subscribe(runId, ({ node, text, reset }) => {
    const before = reset ? "" : texts.get(node);
    // A piece is of no use without the beginning.
    if (before === undefined) return;
    texts.set(node, before + text);
    onText?.(node, before + text);
  });
  return { texts, stop };
}

const watched = singleton(
  "watched-writing",
  () =>
    new LRUCache<string, Writing>({
      max: 1000,
      ttl: 10_000,
      ttlAutopurge: true,
      updateAgeOnGet: true,
      dispose: (writing) => writing.stop(),
    }),
);

/** For a caller that polls: the run is watched from the first call until shortly after the last. */
export function writtenSoFar(runId: string): Map<string, string> {
  let writing = watched.get(runId);
  if (!writing) watched.set(runId, (writing = watchWriting(runId)));
  return writing.texts;
}
