"use client";

import { Center, Loader } from "@mantine/core";
import { IconHistory } from "@tabler/icons-react";
import { useInfiniteQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import { useTRPC } from "@/components/api/trpc";
import { useSession } from "@/components/editor/session";
import { EmptyState } from "@/components/ui/empty-state";
import { ErrorNotice } from "@/components/ui/error-notice";
import { LinkButton } from "@/components/ui/link-button";
import { History } from "./history";
import { VersionView } from "./version-view";
import classes from "./versions.module.css";

function choose(version: number): void {
  window.history.replaceState(null, "", `?version=${version}`);
}

export function Versions() {
  const pipelineId = useSession().pipeline.id;
  const trpc = useTRPC();
  const asked = Number(useSearchParams().get("version"));
  const history = useInfiniteQuery(
    trpc.versions.list.infiniteQueryOptions(
      { id: pipelineId },
      { getNextPageParam: (page) => page.next, gcTime: 0 },
    ),
  );

  if (!history.data) {
    return (
      <Center h="100%">
        {history.error ? (
          <ErrorNotice error={history.error} onRetry={history.refetch} />
        ) : (
          <Loader aria-label="Loading versions" />
        )}
      </Center>
    );
  }

  const versions = history.data.pages.flatMap((page) => page.items);
  const [newest] = versions;
  if (!newest) {
    return (
      <Center h="100%">
        <EmptyState
          icon={<IconHistory />}
          title="Nothing is published yet"
          action={<LinkButton href={`/pipelines/${pipelineId}`}>Open the editor</LinkButton>}
        >
          Each publish makes a version. Here you can then compare it with the draft, load it, or publish it
          again.
        </EmptyState>
      </Center>
    );
  }

  const chosen = Number.isInteger(asked) && asked >= 1 && asked <= newest.version ? asked : newest.version;
  return (
    <div className={classes.versions}>
      <History
        versions={versions}
        chosen={chosen}
        onChoose={choose}
        onOlder={history.hasNextPage ? history.fetchNextPage : undefined}
        loading={history.isFetchingNextPage}
      />
      <VersionView number={chosen} onRepublished={choose} />
    </div>
  );
}
