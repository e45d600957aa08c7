import { singleton } from "@/server/foundations/singleton";
import { scrubber, spellingsOf } from "@/server/runtime/walk/scrub";

/** More of an answer that is being written. With `reset`, it replaces what this node has said so far. */
export interface Progress {
  node: string;
  text: string;
  reset?: true;
}

type Listener = (progress: Progress) => void;

/** Nothing is stored, and only this process is heard: progress is a preview, and the trace has the answer. */
const listeners = singleton("progress", () => new Map<string, Set<Listener>>());

function publish(runId: string, progress: Progress): void {
  for (const listener of listeners.get(runId) ?? []) listener(progress);
}

/** Gives the function that unsubscribes. */
export function subscribe(runId: string, listener: Listener): () => void {
  const own = listeners.get(runId) ?? new Set();
  listeners.set(runId, own.add(listener));
  return () => {
    if (own.delete(listener) && own.size === 0) listeners.delete(runId);
  };
}

/**
 * Publishes one attempt's text as it comes, scrubbed. A secret may be split between pieces, so an end that could
 * begin one is held back. Whoever subscribes half-way gets the text so far with the next piece.
 */
export function progressOf(runId: string, node: string, secrets: string[]): (text: string) => void {
  let shown = "";
  let held = "";
  let audience: Listener[] = [];
  let screen: ReturnType<typeof screenFor> | undefined;
  return (piece) => {
    held += piece;
    const present = [...(listeners.get(runId) ?? [])];
    const hasNewcomer = present.some((listener) => !audience.includes(listener));
    audience = present;
    if (present.length === 0) return;

    // By the first piece, the attempt has opened its secrets.
    screen ??= screenFor(secrets);
    const { safe, open } = screen(held);
    held = open;
    shown += safe;
    if (hasNewcomer) publish(runId, { node, text: shown, reset: true });
    else if (safe !== "") publish(runId, { node, text: safe });
  };
}

/** Scrubs a text, and parts it before an end that could begin a secret. */
function screenFor(secrets: string[]) {
  const scrub = scrubber(secrets);
  const spellings = secrets.flatMap(spellingsOf);
  const longest = Math.max(0, ...spellings.map(({ length }) => length));
  return (raw: string) => {
    const text = scrub(raw);
    let at = Math.max(0, text.length - longest);
    while (at < text.length && !spellings.some((spelling) => spelling.startsWith(text.slice(at)))) at++;
    return { safe: text.slice(0, at), open: text.slice(at) };
  };
}
