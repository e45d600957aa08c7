import { Group, Table } from "@mantine/core";
import Link from "next/link";
import { ContractIcon } from "@/components/canvas/icons";
import { Prose } from "@/components/ui/prose";
import type { ReceiverLabel } from "@/components/pipelines/pipeline-row";
import { Time } from "@/components/ui/time";
import type { RunSummary } from "@/server/runs/summary";
import { durationOf, formatDuration, shortId, versionName } from "../format";
import { RunTags } from "../run-tags";
import { Status } from "../status";
import classes from "./list.module.css";

export const runColumns = ["Status", "Run", "Receiver", "Version", "Started", "Took"];

interface RunRowProps {
  run: RunSummary & { preview: string };
  receiver: ReceiverLabel | undefined;
  namesPipeline: boolean;
}

export function RunRow({ run, receiver, namesPipeline }: RunRowProps) {
  const duration = durationOf(run);
  return (
    <Table.Tr className={classes.row}>
      <Table.Td w={130}>
        <Status state={run.status} />
      </Table.Td>
      <Table.Td className={classes.main}>
        <div>
          <Link href={`/runs/${run.id}`} prefetch={false} className={classes.link}>
            <code>{shortId(run.id)}</code> {namesPipeline && run.pipeline.name}
          </Link>
          <RunTags {...run} />
          {run.status === "failed" && run.error ? (
            <span className={classes.error}>
              <Prose text={run.error.message} />
            </span>
          ) : (
            <span className={classes.preview}>{run.preview}</span>
          )}
        </div>
      </Table.Td>
      <Table.Td c="dimmed">
        <Group gap={5} wrap="nowrap">
          <ContractIcon name={receiver?.icon ?? ""} size={15} />
          {receiver?.title ?? run.receiver.kind}
        </Group>
      </Table.Td>
      <Table.Td c="dimmed">{versionName(run.version)}</Table.Td>
      <Table.Td c="dimmed" w={140}>
        <Time value={run.createdAt} />
      </Table.Td>
      <Table.Td c="dimmed" w={100}>
        {duration === undefined ? "–" : formatDuration(duration)}
      </Table.Td>
    </Table.Tr>
  );
}
