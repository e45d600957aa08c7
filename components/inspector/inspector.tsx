"use client";

import { Button } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import { useEffect, useRef } from "react";
import { ValueView } from "@/components/values/value-view";
import type { Contracts } from "@/server/graph/contract";
import type { PipelineDocument, PipelineNode } from "@/server/graph/document";
import type { Problem } from "@/server/graph/problem";
import type { References } from "@/server/graph/references";
import { contractOf, rootGroup } from "@/server/graph/walk-fields";
import { focusControl } from "./field-frame";
import { GroupFields } from "./field-group";
import { replaceNode } from "./form/apply-config";
import { type Form, FormContext, type ReceiverAddress, useForm } from "./form/context";
import { isWithin } from "./form/paths";
import { formProblems } from "./form/problems";
import { useKeyFlow } from "./form/use-key-flow";
import { useNodeForm } from "./form/use-node-form";
import classes from "./inspector.module.css";
import { ProblemList } from "./problem-list";
import { Heading } from "./sections/heading";
import { KeysSection } from "./sections/keys-section";
import { SampleSection } from "./sections/sample-section";

export interface InspectorProps {
  pipelineId: string;
  document: PipelineDocument;
  node: PipelineNode;
  contracts: Contracts;
  references: References;
  receivers: ReceiverAddress[];
  /** The validator's, for any nodes. */
  problems: Problem[];
  /** A dotted path. Each time it changes, that field is brought into view and focused. */
  focusField?: string;
  readOnly?: boolean;
  onChange(document: PipelineDocument): void;
  onClose(): void;
}

/** The side panel for one node, made from its contract. It fills its parent. */
export function Inspector(props: InspectorProps) {
  return <NodePanel key={props.node.id} {...props} />;
}

function NodePanel(props: InspectorProps) {
  const {
    pipelineId,
    document,
    node,
    contracts,
    references,
    receivers,
    focusField,
    readOnly = false,
  } = props;
  const nodeForm = useNodeForm({ ...props, readOnly });
  const shown = nodeForm.node;
  const { lastRun, own, produced, scopeAt, analysis } = useKeyFlow(pipelineId, contracts, document, shown);
  const panel = useRef<HTMLElement>(null);
  const contract = contractOf(contracts, node);

  const problems = formProblems(contracts, node, shown, props.problems, analysis);
  const form: Form = {
    ...nodeForm,
    pipelineId,
    contracts,
    references,
    receivers,
    problems,
    focusField,
    readOnly,
    lastRun,
    scopeAt,
    analysis,
  };

  useEffect(() => {
    const frames = [...(panel.current?.querySelectorAll<HTMLElement>("[data-field]") ?? [])];
    const frame = frames.findLast(({ dataset }) => isWithin(focusField, dataset.field ?? ""));
    frame?.scrollIntoView({ block: "nearest" });
    focusControl(frame);
  }, [focusField]);

  function changeNode({ label, sample, ...rest }: PipelineNode) {
    const changed = { ...rest, ...(label && { label }), ...(sample !== undefined && { sample }) };
    props.onChange(replaceNode(document, changed));
  }

  return (
    <FormContext value={form}>
      <aside ref={panel} className={classes.panel} aria-label="Inspector">
        <Heading node={node} contract={contract} onChange={changeNode} onClose={props.onClose} />
        <div className={classes.scroller}>
          <div className={classes.section}>
            {contract && <p className={classes.summary}>{contract.summary}</p>}

            {contract ? (
              <GroupFields group={rootGroup(contract, shown)} />
            ) : (
              <ValueView label="Configuration" value={node.config ?? {}} />
            )}
          </div>
          <KeysSection produced={produced} />
          {contract?.effect && (
            <SampleSection node={node} contract={contract} produced={own} onChange={changeNode} />
          )}
        </div>
        <NodeProblems />
        <UnsavedNotice />
      </aside>
    </FormContext>
  );
}

/** These come and go as the person types. At the foot of the panel, they don't push the form about. */
function NodeProblems() {
  const problems = useForm().problems.filter(({ field }) => field === undefined);
  if (problems.length === 0) return null;
  return (
    <div className={classes.problems}>
      <ProblemList problems={problems} />
    </div>
  );
}

function UnsavedNotice() {
  const { isRefused, texts, discard } = useForm();
  if (!isRefused && Object.keys(texts).length === 0) return null;
  return (
    <div className={classes.unsaved} role="status">
      <IconAlertTriangle size={16} />
      <span>
        <strong>Not saved yet.</strong> {isRefused ? "Complete the marked fields." : "Finish what you began."}
      </span>
      <Button variant="default" size="compact-xs" onClick={discard}>
        Discard changes
      </Button>
    </div>
  );
}
