import { useDocumentVisibility } from "@mantine/hooks";
import { useEffect, useRef, useState } from "react";
import type { Transcript } from "@/server/channels/chat/transcript";
import { randomId, useKey } from "./use-key";

const RECONNECT_MS = 3000;

/** A message that the transcript doesn't have yet. */
export interface Outgoing {
  id: string;
  text: string;
  fault?: string;
}

interface Heard extends Transcript {
  key?: string;
  writing?: string;
}

const nothing: Heard = { messages: [], typing: false };

/** The server's reasons are for the pipeline's owner: a plan, a pause. */
function faultOf(status: number | undefined): string {
  if (status === undefined) return "Not sent. Check your connection.";
  return status === 429
    ? "Not sent: that was too fast. Wait a moment."
    : "Not sent: this chat is unavailable just now.";
}

function lastAnswer({ messages }: Transcript): string | undefined {
  return messages.findLast(({ from }) => from === "agent")?.id;
}

export function useConversation(token: string, inBubble: boolean) {
  const { key, keyOrNew, forgetKey } = useKey(token, inBubble);
  const [latest, setHeard] = useState(nothing);
  const [outgoing, setOutgoing] = useState<Outgoing[]>([]);
  const [connection, setConnection] = useState(0);
  const isVisible = useDocumentVisibility() === "visible";
  const queue = useRef(Promise.resolve());

  useEffect(() => {
    if (!key || !isVisible) return;
    let timer: number | undefined;
    const events = new EventSource(`/hooks/${token}/messages?conversation=${key}`);
    events.addEventListener("transcript", ({ data }) => {
      const transcript: Transcript = JSON.parse(data);
      setHeard((before) => {
        const isStillWriting =
          before.key === key && transcript.typing && lastAnswer(transcript) === lastAnswer(before);
        return { ...transcript, key, writing: isStillWriting ? before.writing : undefined };
      });
      setOutgoing((all) => all.filter(({ id }) => !transcript.messages.some((message) => message.id === id)));
    });
    events.addEventListener("writing", ({ data }) =>
      setHeard((before) => ({ ...before, writing: JSON.parse(data) })),
    );
    events.addEventListener("error", () => {
      // It reconnects by itself, except after a refusal.
      if (events.readyState === EventSource.CLOSED)
        timer = window.setTimeout(() => setConnection((count) => count + 1), RECONNECT_MS);
    });
    return () => {
      clearTimeout(timer);
      events.close();
    };
  }, [token, key, isVisible, connection]);

  async function post(conversation: string, { id, text }: Outgoing): Promise<void> {
    const response = await fetch(`/hooks/${token}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ conversation, id, text, wait: false }),
      credentials: "omit",
    }).catch(() => undefined);
    // A new connection reads the transcript at once, whichever process took the message.
    if (response?.ok) return setConnection((count) => count + 1);
    setOutgoing((all) =>
      all.map((each) => (each.id === id ? { id, text, fault: faultOf(response?.status) } : each)),
    );
  }

  /** Sent again under the same id, a message starts no second run. */
  function send(text: string, id = randomId()): void {
    const conversation = keyOrNew();
    setOutgoing((all) => [...all.filter((each) => each.id !== id), { id, text }]);
    queue.current = queue.current.then(() => post(conversation, { id, text }));
  }

  function startOver(): void {
    forgetKey();
    setOutgoing([]);
  }

  return { ...(latest.key === key ? latest : nothing), outgoing, send, startOver };
}
