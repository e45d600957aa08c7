"use client";

import { Center, Loader } from "@mantine/core";
import { useSearchParams } from "next/navigation";
import { useState } from "react";
import { ErrorNotice } from "@/components/ui/error-notice";
import type { Outputs } from "@/server/api/trpc/router";
import type { Contracts } from "@/server/graph/contract";
import { turnsAt, writeTurns } from "@/server/graph/trace/turns";
import { StepActions } from "./actions/step-actions";
import { usePinInDraft } from "./actions/use-pin";
import { RunHeader } from "./run-header";
import classes from "./run-page.module.css";
import { openedAt, type Focus } from "./trace/model";
import { TraceView } from "./trace/trace-view";
import { useLiveRun, useRunInput } from "./use-run";

type RunPageProps = Outputs["runs"]["document"] & { id: string; contracts: Contracts };

/** The focus is kept in the address, so a link opens on the same step. */
function useFocus(): [Focus, (focus: Focus) => void] {
  const query = useSearchParams();
  const [focus, setFocus] = useState<Focus>({
    node: query.get("step") ?? undefined,
    turns: turnsAt(query.get("turns") ?? undefined),
  });
  function move(next: Focus) {
    setFocus(next);
    const named = Object.entries({ step: next.node ?? "", turns: writeTurns(next.turns) });
    window.history.replaceState(null, "", `?${new URLSearchParams(named.filter(([, value]) => value))}`);
  }
  return [focus, move];
}

export function RunPage({ id, document, references, contracts }: RunPageProps) {
  const [focus, setFocus] = useFocus();
  const { data: live, error, refetch } = useLiveRun(id, focus.turns);
  const input = useRunInput(id);
  const pin = usePinInDraft();

  if (!live) {
    return (
      <Center h="100%">
        {error ? <ErrorNotice error={error} onRetry={refetch} /> : <Loader aria-label="Loading the trace" />}
      </Center>
    );
  }

  const { run, trace } = live;
  return (
    <div className={classes.page}>
      <RunHeader live={live} contracts={contracts} onFocus={setFocus}>
        <ErrorNotice error={error} onRetry={refetch} />
      </RunHeader>
      <TraceView
        document={document}
        contracts={contracts}
        references={references}
        trace={trace}
        input={input}
        answer={live.answer}
        focus={openedAt(focus, trace, trace.steps[0])}
        onFocus={setFocus}
        actionsFor={(step) => (
          <StepActions
            run={id}
            step={step}
            onPin={(sample) => pin({ pipeline: run.pipeline.id, node: step.node, sample })}
          />
        )}
      />
    </div>
  );
}
