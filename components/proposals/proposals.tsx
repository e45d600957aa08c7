"use client";

import { Button, Center, Group, Loader, Text, UnstyledButton } from "@mantine/core";
import { IconGitPullRequest, IconSparkles } from "@tabler/icons-react";
import { useInfiniteQuery } from "@tanstack/react-query";
import { useRouter, useSearchParams } from "next/navigation";
import { useEffect } from "react";
import { useTRPC } from "@/components/api/trpc";
import { useSession } from "@/components/editor/session";
import { useCabinet } from "@/components/shell/cabinet-context";
import { EmptyState } from "@/components/ui/empty-state";
import { ErrorNotice } from "@/components/ui/error-notice";
import { LinkButton } from "@/components/ui/link-button";
import { Time } from "@/components/ui/time";
import layout from "@/components/versions/versions.module.css";
import type { ProposalSummary } from "@/server/proposals/load";
import { ASK_PANEL } from "./ask-panel";
import { POLL_MS } from "./proposal-count";
import { Review } from "./review";
import { ProposalStatus } from "./status";

function choose(id: string): void {
  window.history.replaceState(null, "", `?proposal=${id}`);
}

export function Proposals() {
  const asked = useSearchParams().get("proposal");
  const list = useInfiniteQuery(
    useTRPC().proposals.list.infiniteQueryOptions(
      { pipeline: useSession().pipeline.id },
      { getNextPageParam: (page) => page.next, gcTime: 0, refetchInterval: POLL_MS },
    ),
  );
  const proposals = list.data?.pages.flatMap((page) => page.items) ?? [];
  const chosen = asked ?? (proposals.find(({ status }) => status === "open") ?? proposals[0])?.id;
  // Fixed in the address, so that one that arrives can't take the place of the one being read.
  useEffect(() => {
    if (chosen && !asked) choose(chosen);
  }, [chosen, asked]);

  if (!list.data) {
    return (
      <Center h="100%">
        {list.error ? (
          <ErrorNotice error={list.error} onRetry={list.refetch} />
        ) : (
          <Loader aria-label="Loading proposals" />
        )}
      </Center>
    );
  }
  if (!chosen) return <NoProposals />;

  return (
    <div className={layout.versions}>
      <nav className={layout.history} aria-label="Proposals">
        {proposals.map((proposal) => (
          <ProposalRow key={proposal.id} {...proposal} chosen={proposal.id === chosen} />
        ))}
        {list.hasNextPage && (
          <Button
            variant="subtle"
            color="gray"
            fullWidth
            loading={list.isFetchingNextPage}
            onClick={() => list.fetchNextPage()}
          >
            Show older
          </Button>
        )}
      </nav>
      <Review key={chosen} id={chosen} />
    </div>
  );
}

function ProposalRow({
  id,
  title,
  status,
  createdAt,
  via,
  author,
  chosen,
}: ProposalSummary & { chosen: boolean }) {
  return (
    <UnstyledButton className={layout.version} aria-current={chosen} onClick={() => choose(id)}>
      <Text component="span" size="sm" fw={600} lineClamp={2}>
        {title}
      </Text>
      <Group component="span" gap={6} wrap="nowrap" mt={2}>
        <ProposalStatus status={status} />
        <Text component="span" size="xs" c="dimmed" truncate>
          <Time value={createdAt} /> · {via ?? author}
        </Text>
      </Group>
    </UnstyledButton>
  );
}

function NoProposals() {
  const { pipeline, store, readOnly } = useSession();
  const { can } = useCabinet();
  const router = useRouter();
  function ask() {
    store.setState({ panel: ASK_PANEL });
    router.push(`/pipelines/${pipeline.id}`);
  }

  const actions = (
    <>
      <Button leftSection={<IconSparkles size={16} />} onClick={ask}>
        Ask for a change
      </Button>
      {can("administer") && (
        <LinkButton href="/settings/api-keys" variant="default">
          Connect an AI client
        </LinkButton>
      )}
    </>
  );
  return (
    <Center h="100%">
      <EmptyState icon={<IconGitPullRequest />} title="No proposals yet" action={!readOnly && actions}>
        A proposal is a change that a model or a script suggests. Here you see what it would do, and accept it
        into the draft or reject it.
      </EmptyState>
    </Center>
  );
}
