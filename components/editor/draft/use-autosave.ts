import { useWindowEvent } from "@mantine/hooks";
import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { messageOf, refusalOf, useTRPC, useTRPCClient } from "@/components/api/trpc";
import type { Contracts } from "@/server/graph/contract";
import { portsOf } from "@/server/graph/ports";
import type { Draft, EditorStore } from "../store";
import { Autosave, type SaveAnswer } from "./autosave";
import { backupIn } from "./backup";

const ANSWER_MS = 30_000;
const PASSING_REFUSALS = new Set<string>(["internal", "unavailable", "rate_limited"]);

async function sendDraft(
  client: ReturnType<typeof useTRPCClient>,
  id: string,
  draft: Draft,
): Promise<SaveAnswer> {
  const signal = AbortSignal.timeout(ANSWER_MS);
  try {
    const context = { outlivesPage: true };
    return {
      kind: "saved",
      ...(await client.pipelines.saveDraft.mutate({ id, ...draft }, { signal, context })),
    };
  } catch (error) {
    const refusal = refusalOf(error);
    if (!refusal || PASSING_REFUSALS.has(refusal.kind)) return { kind: "unanswered" };
    if (refusal.code !== "stale_revision") {
      return { kind: "refused", message: messageOf(error), problems: refusal.problems ?? [] };
    }
    const theirs = await client.pipelines.get.query({ id }, { signal }).catch(() => undefined);
    return theirs ? { kind: "stale", theirs } : { kind: "unanswered" };
  }
}

/** Saves the store's draft for as long as the pipeline is open, and shows a newer one that `latest` brings. */
export function useAutosave(
  store: EditorStore,
  contracts: Contracts,
  latest: Draft & { id: string },
  readOnly: boolean,
): Autosave {
  const [autosave] = useState(() => new Autosave(store, contracts));
  const trpc = useTRPC();
  const client = useTRPCClient();
  const queries = useQueryClient();
  const { id } = latest;

  useEffect(() => {
    if (readOnly) return;
    async function send(draft: Draft) {
      const answer = await sendDraft(client, id, draft);
      if (answer.kind === "saved") {
        void queries.invalidateQueries(trpc.pipelines.get.queryFilter({ id }));
        void queries.invalidateQueries(trpc.versions.diff.pathFilter());
        // Saving a portal makes or changes its mirror.
        if (portsOf(contracts, draft.document.nodes).length > 0) {
          void queries.invalidateQueries(trpc.portals.map.pathFilter());
          void queries.invalidateQueries(trpc.pipelines.references.queryFilter({ id }));
        }
      }
      return answer;
    }
    return autosave.start({ send, backup: backupIn(localStorage, id) });
  }, [autosave, client, contracts, id, queries, readOnly, trpc]);

  useEffect(() => autosave.hear(latest), [autosave, latest]);

  useWindowEvent("online", () => autosave.saveNow());
  useWindowEvent("pagehide", () => autosave.saveNow());
  useWindowEvent("beforeunload", (event) => {
    autosave.saveNow();
    if (autosave.dirty) event.preventDefault();
  });
  return autosave;
}
