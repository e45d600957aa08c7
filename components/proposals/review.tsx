"use client";

import { Box, Center, Group, Loader, Text, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { useTRPC } from "@/components/api/trpc";
import { Comparison } from "@/components/comparison/comparison";
import { useSession } from "@/components/editor/session";
import { ErrorNotice } from "@/components/ui/error-notice";
import { Time } from "@/components/ui/time";
import type { Outputs } from "@/server/api/trpc/router";
import { Decision } from "./decision";
import { Findings } from "./findings";
import classes from "./proposals.module.css";
import { Standing } from "./standing";
import { ProposalStatus } from "./status";

export type Proposal = Outputs["proposals"]["get"];

export function Review({ id }: { id: string }) {
  const { pipeline, contracts, references, readOnly } = useSession();
  const {
    data: proposal,
    error,
    refetch,
  } = useQuery(useTRPC().proposals.get.queryOptions({ id }, { gcTime: 0 }));
  // A save that was still on its way may have outdated it.
  useEffect(() => void refetch({ cancelRefetch: false }), [pipeline.revision, refetch]);

  if (!proposal) {
    return (
      <Center>
        {error ? (
          <ErrorNotice error={error} onRetry={refetch} />
        ) : (
          <Loader aria-label="Loading the proposal" />
        )}
      </Center>
    );
  }

  if (proposal.pipelineId !== pipeline.id) {
    return (
      <Center>
        <ErrorNotice error="This proposal is for another pipeline. Choose one from the list." />
      </Center>
    );
  }

  const { title, description, status, author, via, createdAt, base, document, problems } = proposal;
  const isUndecided = status === "open" || status === "outdated";
  return (
    <section className={classes.review} aria-label="Proposal">
      <header className={classes.header}>
        <Box flex="1 1 18rem" miw={0}>
          <Group gap="xs">
            <Title order={2} size="h3" className={classes.prose}>
              {title}
            </Title>
            <ProposalStatus status={status} />
          </Group>
          <Text size="xs" c="dimmed" mt={2}>
            {via ? `${via}, for ${author}` : author} · <Time value={createdAt} />
          </Text>
          {description && (
            <Text size="sm" mt={8} className={classes.description}>
              {description}
            </Text>
          )}
        </Box>
        {isUndecided && !readOnly && <Decision proposal={proposal} />}
      </header>
      <Standing proposal={proposal} />
      <div className={classes.comparison}>
        <Comparison
          from={base}
          to={document}
          title={status === "open" ? "From the draft to the proposal" : "From the draft as it was then"}
          contracts={contracts}
          references={references}
          problems={problems}
          preface={(show) => isUndecided && <Findings proposal={proposal} onPick={show} />}
        />
      </div>
    </section>
  );
}
