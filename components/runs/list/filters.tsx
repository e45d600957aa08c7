import { Button, Group, Select, type ComboboxItem } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconX } from "@tabler/icons-react";
import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPC } from "@/components/api/trpc";
import type { ReceiverLabel } from "@/components/pipelines/pipeline-row";
import { Time } from "@/components/ui/time";
import { states } from "../status";
import { modeLabels, periodLabels, statuses, type RunQuery } from "./query";

export type QueryChange = Partial<Record<keyof RunQuery, string | null>>;

interface FiltersProps {
  query: RunQuery;
  receivers: ReceiverLabel[];
  choosesPipeline: boolean;
  onChange(change: QueryChange): void;
}

function itemsOf(labels: Record<string, string>): ComboboxItem[] {
  return Object.entries(labels).map(([value, label]) => ({ value, label }));
}

export function Filters({ query, receivers, choosesPipeline, onChange }: FiltersProps) {
  const trpc = useTRPC();
  const { pipeline, from, to } = query;
  const chosen = useQuery(trpc.pipelines.get.queryOptions(pipeline ? { id: pipeline } : skipToken)).data;
  const newest = chosen?.version ?? 0;
  const versions = Array.from({ length: newest }, (_, index) => String(newest - index));

  function propsFor(name: keyof RunQuery, label: string) {
    return {
      "aria-label": label,
      placeholder: `Any ${label.toLowerCase()}`,
      value: query[name]?.toString() ?? null,
      clearable: true,
      clearButtonProps: { "aria-label": `Clear the ${label.toLowerCase()}` },
      w: 136,
      onChange: (value: string | null) => onChange({ [name]: value }),
    };
  }

  return (
    <Group gap="xs" role="search" aria-label="Filters">
      {choosesPipeline && (
        <PipelineFilter chosen={chosen} onChange={(id) => onChange({ pipeline: id, version: null })} />
      )}
      <Select
        {...propsFor("status", "Status")}
        data={statuses.map((value) => ({ value, label: states[value].label }))}
      />
      {pipeline && (
        <Select
          {...propsFor("version", "Version")}
          data={versions.map((value) => ({ value, label: `v${value}` }))}
        />
      )}
      <Select
        {...propsFor("receiver", "Receiver")}
        data={receivers.map(({ kind, title }) => ({ value: kind, label: title }))}
      />
      <Select {...propsFor("mode", "Mode")} data={itemsOf(modeLabels)} />
      <Select
        {...propsFor("period", "Time")}
        w={156}
        data={itemsOf(periodLabels)}
        onChange={(period) => onChange({ period, from: null, to: null })}
      />
      {(from || to) && (
        <Button
          variant="light"
          rightSection={<IconX size={14} aria-label="Clear" />}
          onClick={() => onChange({ from: null, to: null })}
        >
          <span>
            {from && <Time value={from} exact />} – {to && <Time value={to} exact />}
          </span>
        </Button>
      )}
    </Group>
  );
}

interface PipelineFilterProps {
  chosen: { id: string; name: string } | undefined;
  onChange(id: string | null): void;
}

/** A cabinet may have more pipelines than one page, so the server does the searching. */
function PipelineFilter({ chosen, onChange }: PipelineFilterProps) {
  const trpc = useTRPC();
  const [typed, setTyped] = useState("");
  const [search] = useDebouncedValue(typed === chosen?.name ? "" : typed.slice(0, 200), 150);
  const found = useQuery(trpc.pipelines.list.queryOptions({ search }, { placeholderData: keepPreviousData }));
  const others = found.data?.items.filter(({ id }) => id !== chosen?.id) ?? [];
  return (
    <Select
      aria-label="Pipeline"
      placeholder="Any pipeline"
      w={200}
      searchable
      clearable
      clearButtonProps={{ "aria-label": "Clear the pipeline" }}
      nothingFoundMessage="No pipeline has that name"
      data={[...(chosen ? [chosen] : []), ...others].map(({ id, name }) => ({ value: id, label: name }))}
      value={chosen?.id ?? null}
      onSearchChange={setTyped}
      onChange={onChange}
    />
  );
}
