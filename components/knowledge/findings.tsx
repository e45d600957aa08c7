import { Button, Center, Loader, Stack, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconSearchOff } from "@tabler/icons-react";
import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/trpc";
import { EmptyState } from "@/components/ui/empty-state";
import { ErrorNotice } from "@/components/ui/error-notice";
import { formatCount } from "@/server/graph/amounts";
import type { KnowledgeFile } from "./file-list";
import { PassageList } from "./passage-list";

export function SearchResults({ baseId, question: typed }: { baseId: string; question: string }) {
  const [question] = useDebouncedValue(typed, 150);
  const search = useQuery(
    useTRPC().knowledgeBases.search.queryOptions(
      { id: baseId, question },
      { placeholderData: keepPreviousData },
    ),
  );
  if (!search.data) return <Awaited query={search} />;

  const { items, matched } = search.data;
  if (items.length === 0) {
    return (
      <EmptyState icon={<IconSearchOff />} title="No passage has these words">
        The search matches words in any form, but not their synonyms. Try the words that the files use, or add
        a text that answers this.
      </EmptyState>
    );
  }
  return (
    <Stack gap="xs">
      <Text size="xs" c="dimmed" role="status">
        What an agent would be given, best first
      </Text>
      <PassageList passages={items} matched={matched} />
    </Stack>
  );
}

export function FilePassages({ file }: { file: KnowledgeFile }) {
  const query = useInfiniteQuery(
    useTRPC().knowledgeFiles.passages.infiniteQueryOptions(
      { id: file.id },
      { getNextPageParam: ({ next }) => next },
    ),
  );
  if (!query.data) return <Awaited query={query} />;
  return (
    <Stack gap="xs">
      <Text size="xs" c="dimmed">
        {file.name}, as {formatCount(file.passages, "passage")}
      </Text>
      <PassageList passages={query.data.pages.flatMap(({ items }) => items)} />
      {query.hasNextPage && (
        <Button
          variant="subtle"
          color="gray"
          loading={query.isFetchingNextPage}
          onClick={() => query.fetchNextPage()}
        >
          Show more
        </Button>
      )}
    </Stack>
  );
}

export function Awaited({ query }: { query: { error: unknown; refetch(): void } }) {
  return (
    <Center py={56}>
      {query.error ? (
        <ErrorNotice error={query.error} onRetry={query.refetch} />
      ) : (
        <Loader aria-label="Loading" />
      )}
    </Center>
  );
}
