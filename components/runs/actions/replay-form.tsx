import { Button, Group, Skeleton, Stack } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useMemo, useState } from "react";
import { useTRPC } from "@/components/api/trpc";
import { ErrorNotice } from "@/components/ui/error-notice";
import { RefusalNotice } from "@/components/ui/refusal-notice";
import { JsonInput } from "@/components/values/json-input";
import { readJson } from "@/components/values/read-json";
import { stringifyJson } from "@/server/expressions/json";
import type { RunSummary } from "@/server/runs/summary";
import { versionName } from "../format";
import { ChoiceSwitch, ModeFields, type ModeChoice } from "./mode-fields";

type Version = "published" | "own" | "draft";

export function ReplayForm({ run, onClose }: { run: RunSummary; onClose(): void }) {
  const trpc = useTRPC();
  const router = useRouter();
  const original = useQuery(
    trpc.runs.payload.queryOptions({ id: run.id }, { staleTime: Infinity, gcTime: 0 }),
  );
  const published = useQuery(trpc.pipelines.get.queryOptions({ id: run.pipeline.id })).data?.version;
  const replay = useMutation(
    trpc.runs.replay.mutationOptions({
      meta: { silent: true },
      onSuccess: (started) => router.push(`/runs/${started.run}`),
    }),
  );

  const [chosen, setChosen] = useState<Version>();
  const [mode, setMode] = useState<ModeChoice>({ mode: "simulation", skipModels: false });
  const [edited, setEdited] = useState<string>();
  const originalText = useMemo(
    () => original.data && stringifyJson(original.data.payload, 2),
    [original.data],
  );
  const version = chosen ?? (published === null ? "own" : "published");
  const payload = useMemo(() => readJson(edited ?? "").value, [edited]);

  return (
    <Stack>
      <ChoiceSwitch<Version>
        label="Version"
        value={version}
        choices={[
          {
            value: "published",
            label: published ? `Published (v${published})` : "Published",
            disabled: published === null,
          },
          { value: "own", label: `This run’s (${versionName(run.version)})` },
          { value: "draft", label: "Today’s draft" },
        ]}
        onChange={setChosen}
      />
      {originalText === undefined ? (
        <Skeleton h={140} />
      ) : (
        <JsonInput
          label="Payload"
          description="Edit it, or leave it as it came."
          maxRows={12}
          value={edited ?? originalText}
          onChange={setEdited}
        />
      )}
      <ErrorNotice error={original.error} onRetry={original.refetch} />
      <ModeFields value={mode} onChange={setMode}>
        Calls take the results that this run recorded.
      </ModeFields>
      <RefusalNotice error={replay.error} title="It wasn’t replayed" />
      <Group justify="flex-end" gap="xs">
        <Button variant="default" onClick={onClose}>
          Cancel
        </Button>
        <Button
          disabled={edited !== undefined && payload === undefined}
          loading={replay.isPending || replay.isSuccess}
          onClick={() => replay.mutate({ id: run.id, version, payload, ...mode })}
        >
          {mode.mode === "real" ? "Replay for real" : "Simulate"}
        </Button>
      </Group>
    </Stack>
  );
}
