"use client";

import { Button, Group, Loader, TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { IconArrowRight, IconSearch } from "@tabler/icons-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { useState, useTransition } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { TableCard } from "@/components/ui/table-card";
import type { PipelineSummary } from "@/server/pipelines/list";
import { PipelineRow, type ReceiverLabel } from "./pipeline-row";

interface PipelineListProps {
  page: { items: PipelineSummary[]; next?: string };
  search: string;
  /** This isn't the first page. */
  paged: boolean;
  receivers: ReceiverLabel[];
}

function addressOf(search: string, cursor?: string): string {
  const query = new URLSearchParams({ ...(search && { search }), ...(cursor && { cursor }) }).toString();
  return query ? `/pipelines?${query}` : "/pipelines";
}

export function PipelineList({ page, search, paged, receivers }: PipelineListProps) {
  return (
    <>
      <SearchField search={search} />
      {page.items.length > 0 ? (
        <TableCard label="Pipelines" columns={["Name", "Status", "Receivers", "Last change", "Actions"]}>
          {page.items.map((pipeline) => (
            <PipelineRow key={pipeline.id} pipeline={pipeline} receivers={receivers} />
          ))}
        </TableCard>
      ) : (
        <EmptyState icon={<IconSearch />} title="No pipeline here">
          {search ? `No name holds “${search}”. Try a shorter part of it.` : "Go back to the newest."}
        </EmptyState>
      )}
      <Group justify="flex-end" gap="xs" mt="md">
        {paged && (
          <Button component={Link} href={addressOf(search)} variant="default">
            Newest
          </Button>
        )}
        {page.next && (
          <Button
            component={Link}
            href={addressOf(search, page.next)}
            variant="default"
            rightSection={<IconArrowRight size={14} />}
          >
            Older
          </Button>
        )}
      </Group>
    </>
  );
}

function SearchField({ search }: { search: string }) {
  const router = useRouter();
  const [searching, startSearching] = useTransition();
  // Only while it has the focus; otherwise the address decides, as after Back.
  const [typed, setTyped] = useState<string>();
  const find = useDebouncedCallback(
    (text: string) => startSearching(() => router.replace(addressOf(text.trim()))),
    200,
  );

  return (
    <TextInput
      type="search"
      aria-label="Search pipelines"
      placeholder="Search by name"
      maxLength={200}
      maw={320}
      mb="md"
      leftSection={searching ? <Loader size={14} /> : <IconSearch size={15} />}
      value={typed ?? search}
      onBlur={() => setTyped(undefined)}
      onChange={({ currentTarget: { value } }) => {
        setTyped(value);
        find(value);
      }}
    />
  );
}
