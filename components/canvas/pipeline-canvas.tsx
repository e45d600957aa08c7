"use client";

import { useMemo } from "react";
import { formatCount } from "@/server/graph/amounts";
import { captionOf } from "@/server/graph/caption";
import type { Contracts } from "@/server/graph/contract";
import type { Link, PipelineDocument } from "@/server/graph/document";
import { isBlocking, type Problem } from "@/server/graph/problem";
import type { References } from "@/server/graph/references";
import { contractOf } from "@/server/graph/walk-fields";
import { needsSetup } from "@/server/graph/write-check";
import { Canvas, type CanvasProps } from "./canvas";
import { categoryColors } from "./icons";
import type { Card, CardMark, CardNotice, EdgeMark } from "./model";
import { edgesOf, placeNodes, titleOf } from "./pipeline-drawing";

/** Nearly every key has it, and it would fill a third of a card's line. */
const KEY_PREFIX = /(?<![\w./-])exchange\./g;

interface PipelineCanvasProps extends Omit<CanvasProps, "label" | "cards" | "edges" | "groups"> {
  document: PipelineDocument;
  contracts: Contracts;
  references: References;
  problems?: Problem[];
  markNode?(nodeId: string): CardMark | undefined;
  markLink?(link: Link): EdgeMark | undefined;
}

/** A pipeline on the canvas: the editor's, a trace's or a diff's. */
export function PipelineCanvas(props: PipelineCanvasProps) {
  const { document, contracts, references, problems, markNode, markLink, ...canvas } = props;
  const placed = useMemo(
    () => placeNodes(document, contracts, references),
    [document, contracts, references],
  );

  const cards = useMemo(() => {
    const problemsOf = new Map<string | undefined, Problem[]>([...placed.keys()].map((id) => [id, []]));
    for (const problem of problems ?? []) problemsOf.get(problem.node)?.push(problem);

    return [...placed.values()].map(({ node, outputs, parts, position }): Card => {
      const contract = contractOf(contracts, node);
      return {
        id: node.id,
        position,
        outputs,
        parts,
        title: titleOf(contracts, node),
        caption:
          contract && needsSetup(contract, node)
            ? contract.summary
            : captionOf(contracts, node, references).replace(KEY_PREFIX, ""),
        icon: contract?.icon ?? "",
        color: contract ? categoryColors[contract.category] : "gray",
        hasInput: contract?.category !== "start",
        notice: noticeOf(problemsOf.get(node.id) ?? []),
        mark: markNode?.(node.id),
      };
    });
  }, [placed, contracts, references, problems, markNode]);

  const edges = useMemo(() => edgesOf(document.links, placed, markLink), [document.links, placed, markLink]);

  return <Canvas label="Pipeline canvas" cards={cards} edges={edges} {...canvas} />;
}

function noticeOf(problems: Problem[]): CardNotice | undefined {
  if (problems.length === 0) return undefined;
  const detail = problems.map((problem) => problem.message).join("\n");
  const has = (code: Problem["code"]) => problems.some((problem) => problem.code === code);
  if (has("unconfigured")) return { severity: "setup", label: "Needs setup", detail };
  if (has("unreachable")) return { severity: "warning", label: "Not connected", detail };

  const blocking = problems.filter(isBlocking).length;
  const [count, word] = blocking > 0 ? [blocking, "problem"] : [problems.length, "warning"];
  const label = formatCount(count, word);
  return { severity: blocking > 0 ? "error" : "warning", label, detail };
}
