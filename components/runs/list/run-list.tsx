"use client";

import { Button, Group, Stack, Switch } from "@mantine/core";
import { IconActivity, IconFilterOff } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import { useState } from "react";
import { useTRPC } from "@/components/api/trpc";
import type { ReceiverLabel } from "@/components/pipelines/pipeline-row";
import { EmptyState } from "@/components/ui/empty-state";
import { ErrorNotice } from "@/components/ui/error-notice";
import { LinkButton } from "@/components/ui/link-button";
import { TableCard } from "@/components/ui/table-card";
import type { Outputs } from "@/server/api/trpc/router";
import { Filters, type QueryChange } from "./filters";
import classes from "./list.module.css";
import { Overview } from "./overview";
import { readQuery, writeQuery, type RunQuery } from "./query";
import { Refusals } from "./refusals";
import { runColumns, RunRow } from "./run-row";

interface RunListProps {
  /** On a pipeline's own page. */
  pipeline?: string;
  receivers: ReceiverLabel[];
  /** What the server rendered. */
  first: { query: RunQuery; page: Outputs["runs"]["list"] };
}

export function RunList({ pipeline, receivers, first }: RunListProps) {
  const trpc = useTRPC();
  const address = useSearchParams();
  const query = readQuery((name) => address.get(name), pipeline);
  const [isLive, setLive] = useState(true);
  const list = useQuery(
    trpc.runs.list.queryOptions(query, {
      initialData: () => (writeQuery(query) === writeQuery(first.query) ? first.page : undefined),
      placeholderData: keepPreviousData,
      refetchInterval: isLive && 2000,
      gcTime: 0,
    }),
  );

  function change(changed: QueryChange) {
    const all = new Map(Object.entries({ ...Object.fromEntries(address), cursor: null, ...changed }));
    const next = readQuery((name) => all.get(name), pipeline);
    window.history.pushState(
      null,
      "",
      `?${writeQuery({ ...next, pipeline: pipeline ? undefined : next.pipeline })}`,
    );
  }

  function turnTo(cursor: string | undefined) {
    change({ cursor });
    document.querySelector("[role=search]")?.scrollIntoView({ block: "nearest" });
  }

  const isFiltered = writeQuery(query) !== writeQuery({ pipeline });
  const { items = [], next } = list.data ?? {};
  const isEmpty = list.isSuccess && !list.isPlaceholderData && items.length === 0;
  const refusals = <Refusals pipeline={query.pipeline} isLive={isLive} />;
  if (isEmpty && !isFiltered) {
    return (
      <Stack>
        {refusals}
        <NoRuns pipeline={pipeline} />
      </Stack>
    );
  }

  return (
    <Stack>
      <Group justify="space-between">
        <Filters query={query} receivers={receivers} choosesPipeline={!pipeline} onChange={change} />
        <Switch
          size="xs"
          label="Live"
          checked={isLive}
          onChange={(event) => setLive(event.currentTarget.checked)}
        />
      </Group>
      {refusals}
      <Overview query={query} onChange={change} />
      <ErrorNotice error={list.error} onRetry={list.refetch} />
      {isEmpty && <NoMatch />}
      {items.length > 0 && (
        <div className={classes.results} aria-busy={list.isPlaceholderData}>
          <TableCard label="Runs" columns={runColumns}>
            {items.map((run) => (
              <RunRow
                key={run.id}
                run={run}
                receiver={receivers.find(({ kind }) => kind === run.receiver.kind)}
                namesPipeline={!pipeline}
              />
            ))}
          </TableCard>
        </div>
      )}
      {(query.cursor || next) && (
        <Group justify="center" gap="xs">
          <Button variant="default" disabled={!query.cursor} onClick={() => turnTo(undefined)}>
            Newest
          </Button>
          <Button variant="default" disabled={!next} onClick={() => turnTo(next)}>
            Older
          </Button>
        </Group>
      )}
    </Stack>
  );
}

function NoRuns({ pipeline }: { pipeline: string | undefined }) {
  const action = pipeline ? (
    <LinkButton href={`/pipelines/${pipeline}`}>Open the editor</LinkButton>
  ) : (
    <LinkButton href="/pipelines">Open the pipelines</LinkButton>
  );
  return (
    <EmptyState icon={<IconActivity />} title="No runs yet" action={action}>
      Try a pipeline with Run test, or publish it and call its webhook. Each run appears here as it starts.
    </EmptyState>
  );
}

function NoMatch() {
  const clear = (
    <Button variant="default" onClick={() => window.history.pushState(null, "", "?")}>
      Clear the filters
    </Button>
  );
  return (
    <EmptyState icon={<IconFilterOff />} title="No runs match" action={clear}>
      Choose a longer time, or fewer filters.
    </EmptyState>
  );
}
