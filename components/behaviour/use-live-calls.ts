import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { useTRPCClient } from "@/components/api/trpc";
import type { Outputs } from "@/server/api/trpc/router";
import type { Compared } from "./use-behaviour-diff";

export type Comparison = Outputs["behaviour"]["compare"];

const RUNS_AT_ONCE = 3;

/** Decides runs with live model calls. The server keeps nothing of them, so their traces are kept here. */
export function useLiveCalls({ document }: Compared) {
  const client = useTRPCClient();
  const [decided, setDecided] = useState<Record<string, Comparison>>({});
  const waiting = useRef<string[]>([]);
  const stop = () => void (waiting.current = []);
  // No more tokens are spent once nobody is looking.
  useEffect(() => stop, []);

  async function work(): Promise<void> {
    for (let next = waiting.current.shift(); next; next = waiting.current.shift()) {
      const id = next;
      const comparison = await client.behaviour.compare.mutate({ id, document, live: true });
      setDecided((earlier) => ({ ...earlier, [id]: comparison }));
    }
  }

  const calls = useMutation({
    mutationFn(ids: string[]) {
      waiting.current = [...ids];
      return Promise.all(Array.from({ length: RUNS_AT_ONCE }, work));
    },
    onError: stop,
  });
  const asked = calls.variables ?? [];
  const progress = calls.isPending
    ? { done: asked.filter((id) => id in decided).length, of: asked.length }
    : undefined;
  return { decided, progress, error: calls.error, start: calls.mutate, stop };
}

export type LiveCalls = ReturnType<typeof useLiveCalls>;
