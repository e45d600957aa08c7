import { z } from "zod";
import { parseJson, stringifyJson } from "@/server/expressions/json";
import { documentSchema } from "@/server/graph/document";

const unsavedSchema = z.object({
  document: documentSchema,
  /** The revision that it was made on. */
  revision: z.number(),
  /** A save that got no answer, and so may or may not be the server's next revision. */
  unanswered: documentSchema.optional(),
});

export type Unsaved = z.infer<typeof unsavedSchema>;

/** An edit that the server doesn't have yet, kept where it outlives the tab. */
export interface Backup {
  write(unsaved: Unsaved): void;
  clear(): void;
  /** The latest that any tab left behind, which is now this tab's to save. */
  take(): Unsaved | undefined;
}

/** Each tab has a key of its own, so one that saves can't clear another's edit. */
export function backupIn(storage: Storage, pipelineId: string): Backup {
  const prefix = `portico:unsaved:${pipelineId}:`;
  const own = `${prefix}${Date.now()}-${Math.random()}`;
  return {
    write(unsaved) {
      try {
        storage.setItem(own, stringifyJson(unsaved));
      } catch {
        // The storage is full. Saving goes on, and the browser asks before a tab with an unsaved edit closes.
      }
    },
    clear: () => storage.removeItem(own),
    take() {
      const keys = Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? "");
      const latest = keys
        .filter((key) => key.startsWith(prefix))
        .sort()
        .at(-1);
      if (latest === undefined) return undefined;
      const text = storage.getItem(latest) ?? "null";
      storage.removeItem(latest);
      return unsavedSchema.safeParse(parseJson(text)).data;
    },
  };
}
