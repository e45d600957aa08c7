"use client";

import { Badge, Group, Table, Text } from "@mantine/core";
import Link from "next/link";
import { ContractIcon } from "@/components/canvas/icons";
import { Time } from "@/components/ui/time";
import type { ReceiverContract } from "@/server/graph/contract";
import type { PipelineSummary } from "@/server/pipelines/list";
import { PipelineMenu } from "./pipeline-menu";
import classes from "./pipelines.module.css";

export type ReceiverLabel = Pick<ReceiverContract, "kind" | "title" | "icon">;

export function PipelineRow({
  pipeline,
  receivers,
}: {
  pipeline: PipelineSummary;
  receivers: ReceiverLabel[];
}) {
  const { label, color } = statusOf(pipeline);
  return (
    <Table.Tr className={classes.row}>
      <Table.Td className={classes.nameCell}>
        <Link href={`/pipelines/${pipeline.id}`} prefetch={false} className={classes.name}>
          {pipeline.name}
        </Link>
      </Table.Td>
      <Table.Td>
        <Group gap="xs" wrap="nowrap">
          <Badge variant="light" color={color} miw="max-content">
            {label}
          </Badge>
          {pipeline.closed && (
            <Badge variant="light" color="blue" miw="max-content">
              Closed
            </Badge>
          )}
          {pipeline.unpublished && (
            <Text size="xs" c="dimmed">
              Unpublished changes
            </Text>
          )}
        </Group>
      </Table.Td>
      <Table.Td>
        <Group gap="sm" wrap="nowrap" c="dimmed">
          {receivers
            .filter(({ kind }) => pipeline.receiverKinds.includes(kind))
            .map(({ kind, title, icon }) => (
              <Group key={kind} gap={5} wrap="nowrap">
                <ContractIcon name={icon} size={15} />
                {title}
              </Group>
            ))}
          {pipeline.receiverKinds.length === 0 && "None"}
        </Group>
      </Table.Td>
      <Table.Td c="dimmed">
        <Time value={pipeline.updatedAt} />
      </Table.Td>
      <Table.Td w={48} pos="relative">
        <PipelineMenu pipeline={pipeline} />
      </Table.Td>
    </Table.Tr>
  );
}

function statusOf({ version, paused }: PipelineSummary): { label: string; color: string } {
  if (version === null) return { label: "Draft", color: "gray" };
  return paused
    ? { label: `Paused v${version}`, color: "yellow" }
    : { label: `Published v${version}`, color: "teal" };
}
