import { ActionIcon, Anchor, Center, CloseButton, Loader, Modal, Text, Title } from "@mantine/core";
import { IconChevronLeft, IconChevronRight } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { useTRPC, useTRPCClient } from "@/components/api/trpc";
import { shortId } from "@/components/runs/format";
import { Status } from "@/components/runs/status";
import type { Focus } from "@/components/runs/trace/model";
import { TraceView } from "@/components/runs/trace/trace-view";
import { ErrorNotice } from "@/components/ui/error-notice";
import type { Contracts } from "@/server/graph/contract";
import { inSingular } from "@/server/graph/findings";
import type { References } from "@/server/graph/references";
import { sliceTrace } from "@/server/graph/trace/slice";
import { turnsAt } from "@/server/graph/trace/turns";
import classes from "./behaviour.module.css";
import { KindIcon } from "./finding-group";
import { Phrase } from "./phrase";
import type { Compared } from "./use-behaviour-diff";
import type { Comparison } from "./use-live-calls";

interface ComparedRunProps {
  compared: Compared;
  id: string;
  /** The runs that Previous and Next go through. */
  ids: string[];
  /** The comparison that was made with live model calls, which can't be had again. */
  known?: Comparison;
  /** Opens another run, or none. */
  onOpen(id: string | undefined): void;
}

/** One run's two traces side by side, opened at the first step where they part. With no run, it is closed. */
export function RunComparison({
  id,
  ...props
}: Partial<Pick<ComparedRunProps, "id">> & Omit<ComparedRunProps, "id">) {
  return (
    <Modal
      stackId="comparison"
      opened={id !== undefined}
      onClose={() => props.onOpen(undefined)}
      fullScreen
      padding={0}
      radius={0}
      withCloseButton={false}
      transitionProps={{ duration: 0 }}
    >
      {id !== undefined && <ComparedRun id={id} {...props} />}
    </Modal>
  );
}

function ComparedRun({ compared: { pipelineId, document }, id, ids, known, onOpen }: ComparedRunProps) {
  const trpc = useTRPC();
  const client = useTRPCClient();
  const types = useQuery(trpc.nodeTypes.queryOptions(undefined, { staleTime: Infinity }));
  const references = useQuery(trpc.pipelines.references.queryOptions({ id: pipelineId }));
  const replayed = useQuery({
    queryKey: ["compared run", id],
    queryFn: () => client.behaviour.compare.mutate({ id, document }),
    enabled: !known,
    staleTime: Infinity,
    gcTime: 0,
  });
  const contracts = useMemo(
    () => types.data && { nodes: types.data.items, receivers: types.data.receivers },
    [types.data],
  );
  const comparison = known ?? replayed.data;
  const failed = [replayed, types, references].find(({ error }) => error);

  const place = ids.indexOf(id);
  const close = () => onOpen(undefined);
  return (
    <div className={classes.comparison}>
      <header className={classes.bar}>
        <Modal.Title fz="sm" style={{ flex: "none" }}>
          Run{" "}
          <Anchor href={`/runs/${id}`} target="_blank" inherit>
            {shortId(id)}
          </Anchor>
        </Modal.Title>
        {comparison && <Verdict {...comparison} />}
        <Text size="xs" c="dimmed" ml="auto" flex="none">
          {place + 1} of {ids.length}
        </Text>
        <ActionIcon
          variant="default"
          aria-label="Previous run"
          disabled={ids.length < 2}
          onClick={() => onOpen(ids.at(place - 1))}
        >
          <IconChevronLeft size={16} />
        </ActionIcon>
        <ActionIcon
          variant="default"
          aria-label="Next run"
          disabled={ids.length < 2}
          onClick={() => onOpen(ids[(place + 1) % ids.length])}
        >
          <IconChevronRight size={16} />
        </ActionIcon>
        <CloseButton aria-label="Close the comparison" data-autofocus onClick={close} />
      </header>
      {comparison && contracts && references.data ? (
        <Traces
          key={id}
          comparison={comparison}
          title={document ? "With the change" : "Draft"}
          contracts={contracts}
          references={references.data}
        />
      ) : (
        <Center>
          {failed ? (
            <ErrorNotice error={failed.error} onRetry={failed.refetch} />
          ) : (
            <Loader aria-label="Replaying" />
          )}
        </Center>
      )}
    </div>
  );
}

function Verdict({ finding }: Comparison) {
  if (!finding) return <Text size="sm">behaves the same</Text>;
  return (
    <>
      <KindIcon kind={finding.kind} />
      <Text size="sm" truncate>
        <Phrase text={`${inSingular(finding.phrase)} at ${finding.at}`} />
        <Text component="span" inherit c="dimmed" ml="sm">
          <Phrase text={finding.detail} />
        </Text>
      </Text>
    </>
  );
}

interface Shared {
  contracts: Contracts;
  references: References;
}

type Replay = Comparison["before"];

function Traces({
  comparison: { version, before, after },
  title,
  ...shared
}: Shared & { comparison: Comparison; title: string }) {
  const opening = ({ parts, steps }: Replay): Focus => ({
    node: (parts ?? steps[0])?.node,
    turns: turnsAt(parts?.place),
  });
  const [left, setLeft] = useState(opening(before));
  const [right, setRight] = useState(opening(after));

  /** The other side follows, where it has that step too. */
  function move(side: Replay, focus: Focus) {
    const follows = (other: Replay) => other === side || other.steps.some(({ node }) => node === focus.node);
    if (follows(before)) setLeft(focus);
    if (follows(after)) setRight(focus);
  }

  return (
    <div className={classes.sides}>
      <Side
        {...shared}
        title={`Published, version ${version}`}
        replay={before}
        focus={left}
        onFocus={(focus) => move(before, focus)}
      />
      <Side {...shared} title={title} replay={after} focus={right} onFocus={(focus) => move(after, focus)} />
    </div>
  );
}

interface SideProps extends Shared {
  title: string;
  replay: Replay;
  focus: Focus;
  onFocus(focus: Focus): void;
}

function Side({ title, replay: { document, status, steps, input, answer }, ...view }: SideProps) {
  const { turns } = view.focus;
  const trace = useMemo(() => sliceTrace(steps, turns), [steps, turns]);
  return (
    <section className={classes.side} aria-label={title}>
      <header className={classes.bar}>
        <Title order={3} size="sm">
          {title}
        </Title>
        <Status state={status} />
      </header>
      <TraceView document={document} trace={trace} input={input} answer={answer} centresSelected {...view} />
    </section>
  );
}
