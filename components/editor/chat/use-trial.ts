import { useSessionStorage } from "@mantine/hooks";
import { useMutation, useQueries } from "@tanstack/react-query";
import { refusalOf, useTRPC, useTRPCClient } from "@/components/api/trpc";
import { randomId } from "@/components/chat/use-key";
import type { Outputs } from "@/server/api/trpc/router";
import { customerReceivers } from "@/server/graph/chat";
import type { RunMode } from "@/server/runtime/run";
import { CHAT_PANEL } from "../panels/registry";
import { useSession } from "../session";

const POLL_MS = { working: 200, waiting: 1000 };

/** Each is a query, and the older ones are still in Runs. */
const KEPT_TURNS = 40;

export interface Choices {
  version: "draft" | "published";
  mode: RunMode;
}

interface Trial extends Choices {
  conversation?: string;
  turns: { run: string; text: string }[];
}

export type Heard = Outputs["runs"]["answers"];
export type Turn = Trial["turns"][number] & { heard?: Heard; error: unknown };

/** The builder's conversation with a pipeline. It lasts as long as the browser's tab, so a look at a trace keeps it. */
export function useTrial() {
  const { pipeline, autosave, store } = useSession();
  const { id } = pipeline;
  const trpc = useTRPC();
  const client = useTRPCClient();
  const [trial, setTrial] = useSessionStorage<Trial>({
    key: `portico.trial.${id}`,
    defaultValue: { version: "draft", mode: "real", turns: [] },
    getInitialValueInEffect: false,
  });

  async function receiverIn(version: Choices["version"]): Promise<string> {
    if (version === "draft") await autosave.flush();
    const { document } =
      version === "draft"
        ? store.getState()
        : await client.versions.get.query({ id, version: pipeline.version ?? 0 });
    const [receiver] = customerReceivers(document);
    if (receiver) return receiver.id;
    throw new Error("The published version has no chat receiver. Talk to the draft, or publish it.");
  }

  const sending = useMutation({
    meta: { silent: true },
    // Messages go one at a time, in the order they were written.
    scope: { id: `trial ${id}` },
    async mutationFn({
      text,
      conversation,
      version,
      mode,
    }: Choices & { text: string; conversation: string }) {
      const receiver = await receiverIn(version);
      return client.runs.test.mutate({ id, receiver, version, mode, payload: { text, conversation } });
    },
    onSuccess({ run }, { text, conversation }) {
      if (store.getState().panel === CHAT_PANEL) store.getState().light(run);
      setTrial((now) => {
        if (now.conversation !== conversation) return now;
        return { ...now, turns: [...now.turns, { run, text }].slice(-KEPT_TURNS) };
      });
    },
  });

  const results = useQueries({
    queries: trial.turns.map(({ run }) =>
      trpc.runs.answers.queryOptions(
        { id: run },
        {
          refetchInterval({ state: { data, error } }) {
            if (data?.finished || refusalOf(error)) return false;
            return data?.status === "waiting" || error ? POLL_MS.waiting : POLL_MS.working;
          },
        },
      ),
    ),
  });

  return {
    version: trial.version,
    mode: trial.mode,
    turns: trial.turns.map((turn, index): Turn => ({
      ...turn,
      heard: results[index]?.data,
      error: results[index]?.error,
    })),
    /** The latest message, until it has started a run. */
    unsent:
      sending.isPending || sending.isError
        ? { text: sending.variables.text, error: sending.error }
        : undefined,
    choose: (choices: Partial<Choices>) => setTrial((now) => ({ ...now, ...choices })),
    send(text: string) {
      const { version, mode, conversation = randomId().slice(0, 12) } = trial;
      setTrial((now) => ({ ...now, conversation }));
      sending.mutate({ text, conversation, version, mode });
    },
    startOver() {
      sending.reset();
      store.getState().light(undefined);
      setTrial(({ version, mode }) => ({ version, mode, turns: [] }));
    },
  };
}
