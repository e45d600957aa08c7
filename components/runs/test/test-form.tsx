import { Button, Group, Select, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useStore } from "zustand";
import { useTRPCClient } from "@/components/api/trpc";
import { useSession } from "@/components/editor/session";
import { ErrorNotice } from "@/components/ui/error-notice";
import { JsonInput } from "@/components/values/json-input";
import { stringifyJson } from "@/server/expressions/json";
import { toText } from "@/server/expressions/placement";
import { isObject, type Value } from "@/server/expressions/value";
import { ChoiceSwitch, ModeFields } from "../actions/mode-fields";
import { PairRows } from "./pair-rows";
import { useTestStore, type Pairs } from "./test-store";
import type { Test } from "./use-test";

export function TestForm({ test }: { test: Test }) {
  const { pipeline, contracts } = useSession();
  const store = useTestStore();
  const { version, mode } = useStore(store);
  const { receivers, receiver, input, change } = test;
  const contractOf = (kind: string) => contracts.receivers.find((contract) => contract.kind === kind);
  const gives = (key: string) =>
    receiver &&
    contractOf(receiver.kind)?.produces.some((spec) => spec.kind === "fixed_key" && spec.key === key);
  const choices =
    receivers.data?.items.map(({ id, kind }) => ({
      value: id,
      label: `${contractOf(kind)?.title} (${id})`,
    })) ?? [];

  return (
    <Stack gap="sm" p={14}>
      <ChoiceSwitch<typeof version>
        label="Version"
        value={version}
        choices={[
          { value: "draft", label: "Draft" },
          {
            value: "published",
            label: pipeline.version ? `Published (v${pipeline.version})` : "Published",
            disabled: !pipeline.version,
          },
        ]}
        onChange={(chosen) => store.setState({ version: chosen })}
      />
      <ModeFields value={mode} onChange={(chosen) => store.setState({ mode: chosen })}>
        A skipped node gives its pinned sample, or a placeholder.
      </ModeFields>
      <ErrorNotice error={receivers.error} onRetry={receivers.refetch} />
      {receivers.isSuccess && !receiver && (
        <Text size="sm" c="dimmed">
          Start has no receiver. Select it on the canvas, and add one.
        </Text>
      )}
      {choices.length > 1 && (
        <Select
          label="Receiver"
          data={choices}
          value={receiver?.id}
          onChange={(id) => id && store.setState({ receiver: id })}
        />
      )}
      {receiver && (
        <div>
          <JsonInput
            label="Payload"
            maxRows={14}
            value={input.payload}
            onChange={(payload) => change({ payload })}
          />
          <PayloadSources test={test} />
        </div>
      )}
      {gives("input.headers") && (
        <PairRows
          label="Headers"
          noun="header"
          pairs={input.headers}
          onChange={(headers) => change({ headers })}
        />
      )}
      {gives("input.query") && (
        <PairRows
          label="Query"
          noun="parameter"
          pairs={input.query}
          onChange={(query) => change({ query })}
        />
      )}
    </Stack>
  );
}

function pairsOf(value: Value = null): Pairs {
  return isObject(value) ? Object.entries(value).map(([name, each]) => [name, toText(each)]) : [];
}

function PayloadSources({ test: { receiver, change } }: { test: Test }) {
  const api = useTRPCClient();
  const lastRun = receiver?.lastRun;
  const take = useMutation({
    mutationFn: (id: string) => api.runs.payload.query({ id }),
    onSuccess: ({ payload, headers, query }) =>
      change({ payload: stringifyJson(payload, 2), headers: pairsOf(headers), query: pairsOf(query) }),
  });
  return (
    <Group gap={4}>
      <Text size="xs" c="dimmed">
        Start from
      </Text>
      <Button size="compact-xs" variant="subtle" onClick={() => change({ payload: undefined })}>
        the sample
      </Button>
      {lastRun && (
        <Button
          size="compact-xs"
          variant="subtle"
          loading={take.isPending}
          onClick={() => take.mutate(lastRun)}
        >
          the last run
        </Button>
      )}
    </Group>
  );
}
