import { Button, Loader, Text, ThemeIcon, Title } from "@mantine/core";
import { useMemo, useState } from "react";
import { categoryColors, ContractIcon } from "@/components/canvas/icons";
import { titleOf } from "@/components/canvas/pipeline-drawing";
import { ValueView } from "@/components/values/value-view";
import type { ValueObject } from "@/server/expressions/value";
import { formatCount, formatNumber } from "@/server/graph/amounts";
import { START_TYPE, type PipelineNode } from "@/server/graph/document";
import { analyse } from "@/server/graph/key-flow";
import type { ShownStep } from "@/server/graph/trace/slice";
import { tokensOf } from "@/server/graph/trace/tokens";
import { turnsOf } from "@/server/graph/trace/turns";
import { contractOf } from "@/server/graph/walk-fields";
import { formatDuration, formatTokens } from "../format";
import { stateOf, Status } from "../status";
import { CallCard } from "./call-card";
import { lastMajorCall } from "./call-views";
import classes from "./details.module.css";
import { inputKeys, keysInScope, partByUse } from "./keys-in-scope";
import { Labelled, Part } from "./labelled";
import { titleOfNode, type TraceProps } from "./model";
import { StepNotice } from "./step-notice";

/** All that is known of the focused step. */
export function StepDetails(props: TraceProps) {
  const { document, contracts, trace, focus, input, answer } = props;
  const analysis = useMemo(() => analyse(document, contracts), [document, contracts]);
  const node = analysis.tree.node(focus.node ?? "");
  if (!node) {
    return <p className={classes.hint}>Choose a step to see what it read and what it produced.</p>;
  }

  const contract = contractOf(contracts, node);
  const step = trace.steps.find((each) => each.node === node.id);
  const isStart = node.type === START_TYPE;
  return (
    <section key={node.id} className={classes.details} aria-label="Step">
      <header className={classes.heading}>
        <ThemeIcon variant="light" size={32} color={contract ? categoryColors[contract.category] : "gray"}>
          <ContractIcon name={contract?.icon ?? ""} size={18} />
        </ThemeIcon>
        <Title order={2} size="h3">
          {titleOf(contracts, node)}
        </Title>
        {step && <Status state={stateOf(step)} />}
        <div className={classes.facts}>{step ? factsOf(step, props) : "Not reached"}</div>
      </header>

      {!step && (
        <Text size="sm" c="dimmed">
          The run didn’t come this way, or hasn’t yet. A loop shows one turn at a time.
        </Text>
      )}
      {step && <Outcome step={step} node={node} actionsFor={props.actionsFor} />}
      {step && answer !== undefined && (isStart || node.type === "respond") && (
        <Part title="The run’s answer">
          <ValueView label="Answer" value={answer} />
        </Part>
      )}
      {step && (
        <Part title={isStart ? "Received" : "Inputs"}>
          {!input && <Loader size="xs" aria-label="Loading the input" />}
          {input && isStart && <ValueView label="Input" value={inputKeys(input)} maxHeight="none" />}
          {input && !isStart && <Inputs node={node} keys={keysInScope(analysis, trace.steps, step, input)} />}
        </Part>
      )}
    </section>
  );
}

function factsOf(step: ShownStep, props: TraceProps): string {
  const tokens = tokensOf(step.calls);
  const state = stateOf(step);
  const facts = [
    ...turnsOf(step.place).map(
      ([loop, turn]) => `Turn ${formatNumber(turn + 1)} of ${titleOfNode(props, loop)}`,
    ),
    `Began at +${step.at ? formatDuration(step.at) : "0 ms"}`,
    (state === "succeeded" || state === "failed") && `Took ${formatDuration(step.ms)}`,
    tokens && formatTokens(tokens),
  ];
  return facts.filter(Boolean).join(" · ");
}

function Outcome({
  step,
  node,
  actionsFor,
}: { step: ShownStep; node: PipelineNode } & Pick<TraceProps, "actionsFor">) {
  const { produced, follow, loop, calls } = step;
  const hasKeys = node.type !== START_TYPE && Object.keys(produced).length > 0;
  return (
    <>
      <StepNotice step={step} node={node} />
      {!follow && <Labelled label="The error’s details" value={step.error?.details} />}
      {actionsFor?.(step)}
      {(hasKeys || follow) && (
        <Part title="Produced">
          {follow && (
            <Text size="sm">
              It took the output <b>{follow}</b>.
            </Text>
          )}
          {hasKeys && <ValueView label="Produced keys" value={produced} />}
        </Part>
      )}
      {loop && (
        <Part title={`Turn ${formatNumber(loop.shown.turn + 1)} of ${formatNumber(loop.count)}`}>
          <Labelled label="Given to the body" value={loop.shown.keys} />
          <Labelled label="Collected" value={loop.shown.collected} />
        </Part>
      )}
      {calls.length > 0 && (
        <Part title={calls.length === 1 ? "Call" : formatCount(calls.length, "call")}>
          {calls.map((call) => (
            <CallCard key={call.name} call={call} node={node} opened={call === lastMajorCall(node, calls)} />
          ))}
        </Part>
      )}
    </>
  );
}

function Inputs({ node, keys }: { node: PipelineNode; keys: ValueObject }) {
  const [showsAll, setShowsAll] = useState(false);
  const { read, other } = partByUse(keys, node);
  const others = Object.keys(other).length;
  if (Object.keys(read).length === 0) return <ValueView label="Keys in scope" value={keys} depth={1} />;
  return (
    <>
      <ValueView label="Keys that it reads" value={read} />
      {showsAll && <ValueView label="Other keys in scope" value={other} depth={1} />}
      {!showsAll && others > 0 && (
        <Button size="compact-xs" variant="subtle" w="fit-content" onClick={() => setShowsAll(true)}>
          Show {formatCount(others, "other key")} in scope
        </Button>
      )}
    </>
  );
}
