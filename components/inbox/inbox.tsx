"use client";

import { Anchor, Button, Group, Paper, Spoiler, Stack, Text } from "@mantine/core";
import { IconInbox } from "@tabler/icons-react";
import { useInfiniteQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useState } from "react";
import { useTRPC } from "@/components/api/trpc";
import { RunTags } from "@/components/runs/run-tags";
import { useCabinet } from "@/components/shell/cabinet-context";
import { EmptyState } from "@/components/ui/empty-state";
import { ErrorNotice } from "@/components/ui/error-notice";
import { LinkButton } from "@/components/ui/link-button";
import { Page } from "@/components/ui/page";
import { Time } from "@/components/ui/time";
import type { Outputs } from "@/server/api/trpc/router";
import { formatCount } from "@/server/graph/amounts";
import { Decision } from "./decision";

type Approvals = Outputs["approvals"]["list"];

export function Inbox({ first }: { first: Approvals }) {
  const trpc = useTRPC();
  const inbox = useInfiniteQuery(
    trpc.approvals.list.infiniteQueryOptions(
      {},
      {
        getNextPageParam: (page) => page.next,
        initialData: { pages: [first], pageParams: [] },
        refetchInterval: 3000,
        gcTime: 0,
      },
    ),
  );
  const all = inbox.data?.pages.flatMap((page) => page.items) ?? [];

  // A question that slid in under the pointer could get the answer meant for another, so new ones wait aside.
  const [newestShown, setNewestShown] = useState(all[0]?.id ?? "");
  const approvals = all.filter(({ id }) => id <= newestShown);
  const held = all.length - approvals.length;
  const showAll = () => setNewestShown(all[0]?.id ?? "");
  if (approvals.length === 0 && held > 0) showAll();

  const release = held > 0 && (
    <Button variant="light" onClick={showAll}>
      Show {formatCount(held, "new question")}
    </Button>
  );
  return (
    <Page
      title="Inbox"
      description="Questions from runs that wait for a decision."
      actions={release}
      width={860}
    >
      <Stack gap="sm">
        <ErrorNotice error={inbox.error} onRetry={inbox.refetch} />
        {approvals.length === 0 && (
          <EmptyState
            icon={<IconInbox />}
            title="Nothing to decide"
            action={
              <LinkButton href="/pipelines" variant="default">
                Open the pipelines
              </LinkButton>
            }
          >
            Add an Approval node to a pipeline, and its runs ask here before they go on.
          </EmptyState>
        )}
        {approvals.map((approval) => (
          <Question key={approval.id} approval={approval} />
        ))}
        {inbox.hasNextPage && (
          <Button
            variant="default"
            mx="auto"
            loading={inbox.isFetchingNextPage}
            onClick={() => inbox.fetchNextPage()}
          >
            Show older questions
          </Button>
        )}
      </Stack>
    </Page>
  );
}

function Question({ approval }: { approval: Approvals["items"][number] }) {
  const { id, run, node, question, pipeline, trigger, customer, createdAt, dueAt } = approval;
  const { can } = useCabinet();
  return (
    <Paper component="article" aria-label={question.slice(0, 200)} withBorder radius="lg" p="md">
      <Group gap="xs" fz="xs" c="dimmed">
        <Text inherit fw={500} truncate maw={280}>
          {pipeline.name}
        </Text>
        <RunTags trigger={trigger} />
        <span>
          Asked <Time value={createdAt} />
          {dueAt && (
            <>
              {" · Times out "}
              <Time value={dueAt} />
            </>
          )}
        </span>
        <Anchor
          component={Link}
          href={`/runs/${run}?step=${encodeURIComponent(node)}`}
          prefetch={false}
          inherit
          ml="auto"
        >
          Open the run
        </Anchor>
      </Group>
      <Spoiler maxHeight={200} showLabel="Show all" hideLabel="Show less" fz="sm">
        <Text size="lg" mt={6} mb="sm" style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
          {question}
        </Text>
      </Spoiler>
      {customer?.text && (
        <Text size="sm" c="dimmed" mb="sm" lineClamp={4} style={{ overflowWrap: "anywhere" }}>
          <bdi>{customer.name || "The customer"}</bdi> wrote: <q dir="auto">{customer.text}</q>
        </Text>
      )}
      {can("build") ? (
        <Decision id={id} />
      ) : (
        <Text size="xs" c="dimmed">
          A builder or an admin can decide this.
        </Text>
      )}
    </Paper>
  );
}
