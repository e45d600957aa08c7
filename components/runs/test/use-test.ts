import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { useStore } from "zustand";
import { useTRPC, useTRPCClient } from "@/components/api/trpc";
import { useEditor, useSession } from "@/components/editor/session";
import { readJson } from "@/components/values/read-json";
import { stringifyJson } from "@/server/expressions/json";
import { useTestStore, type Pairs, type TestInput } from "./test-store";

function named(pairs: Pairs, spell = (name: string) => name): Record<string, string> {
  return Object.fromEntries(
    pairs.filter(([name]) => name.trim()).map(([name, value]) => [spell(name.trim()), value]),
  );
}

/** The test that the form describes, and the way to start it. */
export function useTest() {
  const trpc = useTRPC();
  const api = useTRPCClient();
  const { pipeline, autosave } = useSession();
  const store = useTestStore();
  const { version, mode, inputs, receiver: chosen } = useStore(store);
  const revision = useEditor((state) => state.revision);

  const asked = { id: pipeline.id, version };
  const receivers = useQuery({
    queryKey: [...trpc.runs.testReceivers.queryKey(asked), version === "draft" ? revision : pipeline.version],
    queryFn: () => api.runs.testReceivers.query(asked),
    placeholderData: keepPreviousData,
  });
  const receiver = receivers.data?.items.find(({ id }) => id === chosen) ?? receivers.data?.items[0];
  const typed = receiver && Object.hasOwn(inputs, receiver.id) ? inputs[receiver.id] : undefined;
  const input: TestInput = typed ?? { headers: [], query: [] };
  const payload = useMemo(() => readJson(input.payload ?? ""), [input.payload]);

  const start = useMutation({
    meta: { silent: true },
    async mutationFn() {
      if (version === "draft") await autosave.flush();
      return api.runs.test.mutate({
        ...asked,
        ...mode,
        receiver: receiver?.id,
        payload: input.payload === undefined ? undefined : (payload.value ?? null),
        headers: named(input.headers, (name) => name.toLowerCase()),
        query: named(input.query),
      });
    },
    onSuccess({ run }) {
      store.setState({ run, tab: "result", focus: { turns: {} } });
      void receivers.refetch();
    },
  });

  return {
    receivers,
    receiver,
    input: { ...input, payload: input.payload ?? stringifyJson(receiver?.sample ?? null, 2) },
    change(changed: Partial<TestInput>) {
      if (receiver) store.setState({ inputs: { ...inputs, [receiver.id]: { ...input, ...changed } } });
    },
    canStart: !payload.fault,
    start,
  };
}

export type Test = ReturnType<typeof useTest>;
