import { Button, Group, Loader, SegmentedControl, Select, Text } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPC } from "@/components/api/trpc";
import { ErrorNotice } from "@/components/ui/error-notice";
import { picksUp } from "@/server/graph/ports";
import { fates, MessageCard, type Fate } from "./message-card";
import classes from "./routes.module.css";
import { LIVE, type Mirror } from "./use-map";

const PAGE = 20;

const directions = [
  { value: "in", label: "Received" },
  { value: "out", label: "Sent" },
] as const;

interface Filter {
  direction: "in" | "out";
  fate?: Fate;
  cursor?: string;
}

export function MessageList({ mirror }: { mirror: Mirror }) {
  const [filter, setFilter] = useState<Filter>({
    direction: picksUp(mirror) || mirror.waiting > 0 ? "in" : "out",
  });
  const { direction, fate, cursor } = filter;
  const { data, error, refetch } = useQuery(
    useTRPC().portals.messages.queryOptions(
      { id: mirror.id, limit: PAGE, ...filter },
      { placeholderData: keepPreviousData, ...LIVE },
    ),
  );

  return (
    <section className={classes.section}>
      <h2>Messages</h2>
      <Group gap="xs" wrap="nowrap" justify="space-between">
        <SegmentedControl<Filter["direction"]>
          size="xs"
          aria-label="Direction"
          data={[...directions]}
          value={direction}
          onChange={(chosen) => setFilter({ direction: chosen, fate })}
        />
        <Select<Fate>
          size="xs"
          w={140}
          clearable
          aria-label="Fate"
          placeholder="Any fate"
          // Object.entries forgets the type of the names.
          data={Object.entries(fates).map(([value, { label }]) => ({ value: value as Fate, label }))}
          value={fate ?? null}
          onChange={(chosen) => setFilter({ direction, fate: chosen ?? undefined })}
        />
      </Group>
      <ErrorNotice error={error} onRetry={refetch} />
      {!data && !error && <Loader size="sm" mx="auto" my="lg" />}
      {data?.items.length === 0 && (
        <Text size="sm" c="dimmed" ta="center" py="lg">
          {fate ? "No message has that fate." : "None yet. Each one appears here, with what became of it."}
        </Text>
      )}
      <ul className={classes.messages} aria-label="Messages">
        {data?.items.map((message) => (
          <MessageCard key={message.id} message={message} direction={direction} />
        ))}
      </ul>
      <Group gap="xs" justify="center">
        {cursor && (
          <Button size="xs" variant="default" onClick={() => setFilter({ direction, fate })}>
            Newest
          </Button>
        )}
        {data?.next && (
          <Button size="xs" variant="default" onClick={() => setFilter({ ...filter, cursor: data.next })}>
            Older
          </Button>
        )}
      </Group>
    </section>
  );
}
