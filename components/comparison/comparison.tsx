"use client";

import { Text } from "@mantine/core";
import { IconEqual } from "@tabler/icons-react";
import { useCallback, useMemo, useRef, useState, type ReactNode } from "react";
import type { CanvasHandle } from "@/components/canvas/canvas";
import { PipelineCanvas } from "@/components/canvas/pipeline-canvas";
import { linkId } from "@/components/canvas/pipeline-drawing";
import { EmptyState } from "@/components/ui/empty-state";
import { diffDocuments, isEmptyDiff } from "@/server/graph/diff";
import type { Link, PipelineDocument } from "@/server/graph/document";
import type { Problem } from "@/server/graph/problem";
import { ChangeList } from "./change-list";
import classes from "./comparison.module.css";
import { overlayDocuments } from "./overlay-documents";
import type { Vocabulary } from "./word-changes";

interface ComparisonProps extends Vocabulary {
  from: PipelineDocument;
  to: PipelineDocument;
  /** Names the two sides: "From version 2 to the draft". */
  title: string;
  /** Those of `to`, to mark on the canvas. */
  problems?: Problem[];
  /** Goes above the list of changes. */
  preface?(show: (nodeId: string) => void): ReactNode;
}

/** What turns one document into another, on the canvas and field by field. It fills a parent that has a height. */
export function Comparison({ from, to, title, problems, preface, ...vocabulary }: ComparisonProps) {
  const canvas = useRef<CanvasHandle>(null);
  const [selected, setSelected] = useState<string[]>([]);
  const diff = useMemo(() => diffDocuments(from, to), [from, to]);
  const overlay = useMemo(() => overlayDocuments(from, to, diff), [from, to, diff]);
  const markNode = useCallback((id: string) => ({ state: overlay.nodes.get(id) }), [overlay]);
  const markLink = useCallback((link: Link) => overlay.links.get(linkId(link)), [overlay]);

  function show(nodeId: string) {
    setSelected([nodeId]);
    canvas.current?.goTo(nodeId);
  }

  return (
    <div className={classes.comparison}>
      <div className={classes.canvas}>
        <PipelineCanvas
          ref={canvas}
          document={overlay.document}
          {...vocabulary}
          problems={problems}
          markNode={markNode}
          markLink={markLink}
          selected={selected}
          onSelect={setSelected}
        />
      </div>
      <aside className={classes.changes} aria-label="Changes" tabIndex={0}>
        {preface?.(show)}
        <Text className={classes.entry} size="xs" fw={600} c="dimmed">
          {title}
        </Text>
        {isEmptyDiff(diff) ? (
          <EmptyState icon={<IconEqual />} title="No differences">
            The two have the same nodes, fields and links. Moving a node is no change.
          </EmptyState>
        ) : (
          <ChangeList
            diff={diff}
            from={from}
            to={to}
            {...vocabulary}
            selected={selected[0]}
            onSelect={show}
          />
        )}
      </aside>
    </div>
  );
}
