"use client";

import {
  Anchor,
  Badge,
  Button,
  Center,
  Group,
  Loader,
  Select,
  Stack,
  Table,
  Text,
  TextInput,
} from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconHistory, IconSearch } from "@tabler/icons-react";
import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useState } from "react";
import { useTRPC } from "@/components/api/trpc";
import { shortId } from "@/components/runs/format";
import { EmptyState } from "@/components/ui/empty-state";
import { ErrorNotice } from "@/components/ui/error-notice";
import { TableCard } from "@/components/ui/table-card";
import { Time } from "@/components/ui/time";
import type { Inputs, Outputs } from "@/server/api/trpc/router";
import { DAY_MS } from "@/server/expressions/durations";
import { describeAction, describeDetail } from "./audit-wording";

type Entry = Outputs["audit"]["list"]["items"][number];
type Filter = Exclude<Inputs["audit"]["list"], void>;

const channels: { value: Entry["via"]; label: string; color?: string }[] = [
  { value: "session", label: "Browser" },
  { value: "api_key", label: "API key", color: "gray" },
  { value: "support", label: "Support", color: "yellow" },
  { value: "system", label: "System", color: "gray" },
];

const periods = [
  { value: "1", label: "Last 24 hours" },
  { value: "7", label: "Last 7 days" },
  { value: "30", label: "Last 30 days" },
];

export function AuditLog({ options }: { options: Outputs["audit"]["filters"] }) {
  const [filter, setFilter] = useState<Filter>({});
  const [typed, setTyped] = useState("");
  const [search] = useDebouncedValue(typed.trim() || undefined, 250);
  const log = useInfiniteQuery(
    useTRPC().audit.list.infiniteQueryOptions(
      { ...filter, search },
      { getNextPageParam: (page) => page.next, placeholderData: keepPreviousData },
    ),
  );
  const entries = log.data?.pages.flatMap((page) => page.items);
  const narrow = (change: Filter) => setFilter({ ...filter, ...change });
  const select = (label: string) => ({
    "aria-label": label,
    placeholder: label,
    clearable: true,
    clearButtonProps: { "aria-label": `Clear ${label}` },
  });

  return (
    <Stack>
      <Group gap="xs">
        <TextInput
          aria-label="Search by name or id"
          placeholder="Search by name or id"
          flex="1 1 10rem"
          maxLength={200}
          leftSection={<IconSearch size={15} />}
          value={typed}
          onChange={(event) => setTyped(event.currentTarget.value)}
        />
        <Select
          {...select("Action")}
          w={210}
          searchable
          data={options.actions.map((value) => ({ value, label: describeAction(value) }))}
          onChange={(action) => narrow({ action: action ?? undefined })}
        />
        <Select
          {...select("Person")}
          w={160}
          searchable
          data={options.users.map(({ id, name }) => ({ value: id, label: name }))}
          onChange={(user) => narrow({ user: user ?? undefined })}
        />
        <Select
          {...select("Through")}
          w={125}
          data={channels}
          onChange={(via) => narrow({ via: via ?? undefined })}
        />
        <Select
          {...select("Period")}
          w={155}
          data={periods}
          onChange={(days) =>
            narrow({
              from: days ? new Date(Date.now() - Number(days) * DAY_MS).toISOString() : undefined,
            })
          }
        />
      </Group>
      <ErrorNotice error={log.error} onRetry={log.refetch} />
      {log.isPending && (
        <Center py="xl">
          <Loader size="sm" aria-label="Loading" />
        </Center>
      )}
      {entries?.length === 0 && (
        <EmptyState icon={<IconHistory />} title="Nothing matches">
          Clear a filter, or choose a longer period.
        </EmptyState>
      )}
      {entries && entries.length > 0 && (
        <TableCard label="Audit log" columns={["When", "Who", "What"]}>
          {entries.map((entry) => (
            <EntryRow key={entry.id} {...entry} />
          ))}
        </TableCard>
      )}
      {log.hasNextPage && (
        <Button
          variant="default"
          mx="auto"
          loading={log.isFetchingNextPage}
          onClick={() => log.fetchNextPage()}
        >
          Show older entries
        </Button>
      )}
    </Stack>
  );
}

function EntryRow({ createdAt, actor, via, action, subjectId, subjectName, detail }: Entry) {
  const channel = channels.find(({ value }) => value === via);
  return (
    <Table.Tr style={{ verticalAlign: "baseline" }}>
      <Table.Td c="dimmed" w={190}>
        <Time value={createdAt} exact />
      </Table.Td>
      <Table.Td w={280}>
        {actor}{" "}
        {channel?.color && (
          <Badge size="sm" ml={4} color={channel.color}>
            {channel.label}
          </Badge>
        )}
      </Table.Td>
      <Table.Td style={{ overflowWrap: "anywhere" }}>
        <span title={action}>{describeAction(action)}</span>{" "}
        <Text span inherit fw={500}>
          {subjectName ?? <Subject action={action} id={subjectId} />}
        </Text>
        <Text size="xs" c="dimmed">
          {describeDetail(detail)}
        </Text>
      </Table.Td>
    </Table.Tr>
  );
}

/** A look is recorded by id alone. */
function Subject({ action, id }: { action: string; id: string | null }) {
  const page = action === "run.view" || action === "pipeline.view" ? action.replace(".view", "s") : undefined;
  if (!page || !id) return id;
  return (
    <Anchor component={Link} href={`/${page}/${id}`} prefetch={false} title={id} inherit>
      {shortId(id)}
    </Anchor>
  );
}
