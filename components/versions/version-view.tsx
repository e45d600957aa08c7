"use client";

import { Box, Center, Loader, Text, Title } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/trpc";
import { Comparison } from "@/components/comparison/comparison";
import { useCabinet } from "@/components/shell/cabinet-context";
import { ErrorNotice } from "@/components/ui/error-notice";
import type { Contracts } from "@/server/graph/contract";
import { LoadButton } from "./load-button";
import { RepublishButton } from "./republish-button";
import classes from "./versions.module.css";

interface VersionViewProps {
  pipelineId: string;
  number: number;
  contracts: Contracts;
  onRepublished(version: number): void;
}

export function VersionView({ pipelineId: id, number, contracts, onRepublished }: VersionViewProps) {
  const trpc = useTRPC();
  const { can } = useCabinet();
  const version = useQuery(
    trpc.versions.get.queryOptions({ id, version: number }, { placeholderData: keepPreviousData, gcTime: 0 }),
  );
  const pipeline = useQuery(trpc.pipelines.get.queryOptions({ id }, { staleTime: 0 }));
  const references = useQuery(trpc.pipelines.references.queryOptions({ id }));

  const failed = [version, pipeline, references].find((query) => query.error);
  if (failed) {
    return (
      <Center>
        <ErrorNotice error={failed.error} onRetry={failed.refetch} />
      </Center>
    );
  }
  if (!version.data || !pipeline.data || !references.data) {
    return (
      <Center>
        <Loader aria-label="Loading the version" />
      </Center>
    );
  }

  const shown = version.data;
  return (
    <div className={classes.view} aria-busy={version.isPlaceholderData}>
      <div className={classes.bar}>
        <Box flex={1} miw={0}>
          <Title order={2} size="h3">
            Version {shown.version}
          </Title>
          <Text size="sm" c="dimmed" className={classes.message}>
            {shown.message}
          </Text>
        </Box>
        {can("build") && <LoadButton pipeline={pipeline.data} version={shown.version} />}
        {can("build") && !shown.live && (
          <RepublishButton
            key={shown.version}
            pipelineId={id}
            version={shown.version}
            onDone={onRepublished}
          />
        )}
      </div>
      <Comparison
        key={shown.version}
        from={shown.document}
        to={pipeline.data.document}
        title={`From version ${shown.version} to the draft`}
        contracts={contracts}
        references={references.data}
      />
    </div>
  );
}
