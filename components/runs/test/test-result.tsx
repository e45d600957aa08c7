import { Anchor, Center, Divider, Group, Loader, Text } from "@mantine/core";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import Link from "next/link";
import { useEffect } from "react";
import { useStore } from "zustand";
import { useTRPC } from "@/components/api/trpc";
import { useEditor, useSession } from "@/components/editor/session";
import { ErrorNotice } from "@/components/ui/error-notice";
import { notifyDone, notifyError } from "@/components/ui/notify";
import type { Value } from "@/server/expressions/value";
import { ResumeOrCancel } from "../actions/run-actions";
import { StepActions } from "../actions/step-actions";
import { PINNED, withSample } from "../actions/use-pin";
import { durationOf, formatDuration } from "../format";
import { RunTags } from "../run-tags";
import { Status } from "../status";
import { openedAt, type TraceProps } from "../trace/model";
import { StepDetails } from "../trace/step-details";
import { StepList } from "../trace/step-list";
import { useLiveRun, useRunInput } from "../use-run";
import classes from "./test.module.css";
import { useTestStore } from "./test-store";

export function TestResult({ id }: { id: string }) {
  const trpc = useTRPC();
  const queries = useQueryClient();
  const { contracts, store: editor, canvas } = useSession();
  const store = useTestStore();
  const focus = useStore(store, (state) => state.focus);
  const live = useLiveRun(id, focus.turns);
  const walked = useQuery(trpc.runs.document.queryOptions({ id }, { staleTime: Infinity }));
  const input = useRunInput(id);

  const selected = useEditor((state) => (state.selected.length === 1 ? state.selected[0] : undefined));
  useEffect(() => {
    if (selected) store.setState((state) => ({ focus: { ...state.focus, node: selected } }));
  }, [selected, store]);

  // The inspector previews expressions on the last run.
  const status = live.data?.run.status;
  useEffect(
    () => void queries.invalidateQueries(trpc.runs.latestKeys.pathFilter()),
    [id, status, queries, trpc],
  );

  function pin(node: string, sample: Value) {
    const { document, edit } = editor.getState();
    try {
      edit({ document: withSample(document, node, sample) });
      notifyDone(PINNED);
    } catch (error) {
      notifyError(error);
    }
  }

  if (!live.data || !walked.data) {
    const error = live.error ?? walked.error;
    return (
      <Center p="xl">
        {error ? <ErrorNotice error={error} /> : <Loader size="sm" aria-label="Loading the result" />}
      </Center>
    );
  }

  const { run, trace } = live.data;
  const duration = durationOf(run);
  const props: TraceProps = {
    document: walked.data.document,
    contracts,
    trace,
    input,
    answer: live.data.answer,
    focus: openedAt(focus, trace, trace.steps.at(-1)),
    onFocus(next) {
      store.setState({ focus: next });
      if (next.node && next.node !== focus.node) canvas.current?.goTo(next.node);
    },
    actionsFor: (step) => <StepActions run={id} step={step} onPin={(sample) => pin(step.node, sample)} />,
  };
  return (
    <>
      <Group gap="xs" px={16} pt={12} pb={2} fz="sm">
        <Group role="status" aria-label="Run status" fw={500}>
          <Status state={run.status} />
        </Group>
        {duration !== undefined && (
          <Text size="xs" c="dimmed">
            {formatDuration(duration)}
          </Text>
        )}
        <RunTags mode={run.mode} />
        {!run.endedAt && <ResumeOrCancel run={run} size="compact-xs" />}
        <Anchor component={Link} href={`/runs/${id}`} prefetch={false} size="xs" ml="auto">
          Open the full trace
        </Anchor>
      </Group>
      <div className={classes.steps}>
        <StepList {...props} />
      </div>
      <Divider color="var(--portico-border)" />
      <StepDetails {...props} />
    </>
  );
}
