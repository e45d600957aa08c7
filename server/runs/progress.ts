import { spellingsOf, scrubber } from "@/server/runtime/scrub";
import { singleton } from "@/server/singleton";

/** More of an answer that is being written. With `reset`, it replaces what this node has said so far. */
export interface Progress {
  node: string;
  text: string;
  reset?: true;
}

type Listener = (progress: Progress) => void;

/** Nothing is stored, and only this process is heard: progress is a preview, and the trace has the answer. */
const listeners = singleton("progress", () => new Map<string, Set<Listener>>());

export function publish(runId: string, progress: Progress): void {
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
  let written = "";
  let sent = "";
  let audience = 0;
  return (text) => {
    written += text;
    const size = listeners.get(runId)?.size ?? 0;
    const isNew = size > audience;
    audience = size;
    if (size === 0) return;

    const safe = withoutOpenEnd(scrubber(secrets)(written), secrets.flatMap(spellingsOf));
    if (isNew || !safe.startsWith(sent)) publish(runId, { node, text: safe, reset: true });
    else if (safe !== sent) publish(runId, { node, text: safe.slice(sent.length) });
    sent = safe;
  };
}

function withoutOpenEnd(text: string, spellings: string[]): string {
  const longest = Math.max(0, ...spellings.map(({ length }) => length));
  for (let at = Math.max(0, text.length - longest); at < text.length; at++) {
    const end = text.slice(at);
    if (spellings.some((spelling) => spelling.startsWith(end))) return text.slice(0, at);
  }
  return text;
}
