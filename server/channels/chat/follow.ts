import { eq } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { db } from "@/db/client";
import { versions } from "@/db/schema/pipelines";
import { spokenAgents } from "@/server/graph/chat";
import { watchWriting } from "@/server/runs/writing";
import { host } from "@/server/runtime/host";
import { hasEnded } from "@/server/runtime/run";
import { chatEvents, laneOfChat, STOPPING, type Conversation } from "./conversation";
import { readChat, type ChatState, type Transcript } from "./transcript";

/** How often the database is asked for what other processes have committed. This one's news comes at once. */
const POLL_MS = { typing: 700, waiting: 2000, idle: 15_000 };

export interface Follower {
  /** Called at once, and again whenever the transcript may have changed. */
  onTranscript(transcript: Transcript): void;
  /** The answer that is being written, so far. */
  onWriting?(text: string): void;
  signal: AbortSignal;
}

/** Settles when the signal aborts, or the process stops. */
export async function followChat(conversation: Conversation, follower: Follower): Promise<void> {
  const { signal, onTranscript, onWriting } = follower;
  const lane = laneOfChat(conversation);
  const { outcomes } = host();
  let isStopping = false;
  let wake = () => {};
  const hear = () => wake();
  const stop = () => {
    isStopping = true;
    wake();
  };
  let watched: { runId: string; stop(): void } | undefined;

  async function watch(run: ChatState["working"]): Promise<void> {
    if (watched?.runId === run?.id) return;
    watched?.stop();
    watched = undefined;
    if (!run) return;
    const spoken = onWriting && (await spokenByVersion.fetch(run.versionId));
    const writing = spoken?.size
      ? watchWriting(run.id, (node, text) => spoken.has(node) && onWriting?.(text))
      : undefined;
    const stopListening = outcomes.listen(run.id, hear);
    watched = {
      runId: run.id,
      stop() {
        writing?.stop();
        stopListening();
      },
    };
  }

  chatEvents.on(lane, hear).on(STOPPING, stop);
  signal.addEventListener("abort", hear);
  try {
    while (!signal.aborted && !isStopping) {
      // Made before the read, so that news during it isn't missed.
      const news = new Promise<void>((resolve) => (wake = resolve));
      const { transcript, working } = await readChat(conversation);
      onTranscript(transcript);
      await watch(working);

      const timer = setTimeout(hear, pauseAfter(transcript));
      await news;
      clearTimeout(timer);
    }
  } finally {
    chatEvents.off(lane, hear).off(STOPPING, stop);
    watched?.stop();
  }
}

function pauseAfter({ typing, messages }: Transcript): number {
  if (typing) return POLL_MS.typing;
  const isWaiting = messages.some((message) => message.from === "visitor" && !hasEnded(message.status));
  return isWaiting ? POLL_MS.waiting : POLL_MS.idle;
}

const spokenByVersion = new LRUCache<string, Set<string>>({
  max: 1000,
  async fetchMethod(id) {
    const [version] = await db()
      .select({ document: versions.document })
      .from(versions)
      .where(eq(versions.id, id));
    return version && spokenAgents(version.document);
  },
});
