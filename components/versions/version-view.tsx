"use client";

import { Box, Center, Loader, Text, Title } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { useTRPC } from "@/components/api/trpc";
import { Comparison } from "@/components/comparison/comparison";
import { useEditor, useSession } from "@/components/editor/session";
import { ErrorNotice } from "@/components/ui/error-notice";
import { freeze, withPromptTexts } from "@/server/graph/prompts";
import { LoadButton } from "./load-button";
import { RepublishButton } from "./republish-button";
import classes from "./versions.module.css";

export function VersionView({
  number,
  onRepublished,
}: {
  number: number;
  onRepublished(version: number): void;
}) {
  const trpc = useTRPC();
  const { pipeline, contracts, references, readOnly } = useSession();
  const draft = useEditor((state) => state.document);
  const { data, error, refetch, isPlaceholderData } = useQuery(
    trpc.versions.get.queryOptions(
      { id: pipeline.id, version: number },
      { placeholderData: keepPreviousData, gcTime: 0 },
    ),
  );

  const from = useMemo(() => data && withPromptTexts(contracts, data), [contracts, data]);
  const to = useMemo(() => {
    const frozen = freeze([...(references.role ?? []), ...(references.mission ?? [])]);
    return withPromptTexts(contracts, { document: draft, frozen });
  }, [contracts, draft, references]);

  if (!data || !from) {
    return (
      <Center>
        {error ? (
          <ErrorNotice error={error} onRetry={refetch} />
        ) : (
          <Loader aria-label="Loading the version" />
        )}
      </Center>
    );
  }

  const { version, message, live } = data;
  return (
    <div className={classes.view} aria-busy={isPlaceholderData}>
      <div className={classes.bar}>
        <Box flex={1} miw={0}>
          <Title order={2} size="h3">
            Version {version}
          </Title>
          <Text size="sm" c="dimmed" className={classes.message}>
            {message}
          </Text>
        </Box>
        {!readOnly && <LoadButton version={version} />}
        {!readOnly && !live && (
          <RepublishButton key={version} pipelineId={pipeline.id} version={version} onDone={onRepublished} />
        )}
      </div>
      <Comparison
        key={version}
        from={from}
        to={to}
        title={`From version ${version} to the draft`}
        contracts={contracts}
        references={references}
      />
    </div>
  );
}
