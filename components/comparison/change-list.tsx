"use client";

import { Badge, Text, UnstyledButton } from "@mantine/core";
import { useEffect, useRef, type ReactNode } from "react";
import type { DiffState } from "@/components/canvas/model";
import { linkId, titleOf } from "@/components/canvas/pipeline-drawing";
import type { Diff } from "@/server/graph/diff";
import { DEFAULT_OUTPUT, type PipelineDocument } from "@/server/graph/document";
import classes from "./comparison.module.css";
import { wordChange, wordNode, type Vocabulary, type WordedChange } from "./word-changes";

interface ChangeListProps extends Vocabulary {
  diff: Diff;
  from: PipelineDocument;
  to: PipelineDocument;
  selected: string | undefined;
  onSelect(nodeId: string): void;
}

const badges: Record<DiffState, { label: string; color: string }> = {
  added: { label: "Added", color: "teal" },
  removed: { label: "Removed", color: "red" },
  changed: { label: "Changed", color: "yellow" },
};

export function ChangeList({ diff, from, to, selected, onSelect, ...vocabulary }: ChangeListProps) {
  const olds = new Map(from.nodes.map((node) => [node.id, node]));
  const news = new Map(to.nodes.map((node) => [node.id, node]));

  function title(id: string): string {
    const node = news.get(id) ?? olds.get(id);
    return node ? titleOf(vocabulary.contracts, node) : id;
  }

  function changesOf(id: string): WordedChange[] {
    const [before, after] = [olds.get(id), news.get(id)];
    if (!before) return after ? wordNode(vocabulary, after, "after") : [];
    if (!after) return wordNode(vocabulary, before, "before");
    const changes = diff.nodes.changed.find((entry) => entry.id === id)?.changes ?? [];
    return changes.map((change) =>
      wordChange(vocabulary, change.after === undefined ? before : after, change),
    );
  }

  const outlet = ({ from, output }: { from: string; output: string }) =>
    output === DEFAULT_OUTPUT ? title(from) : `${title(from)} (${output})`;
  const hasLinks = Object.values(diff.links).some((links) => links.length > 0);

  return (
    <>
      {(["changed", "added", "removed"] as const).flatMap((state) =>
        diff.nodes[state].map(({ id }) => (
          <Entry
            key={id}
            title={title(id)}
            state={state}
            selected={id === selected}
            onSelect={() => onSelect(id)}
          >
            {changesOf(id).map((change, index) => (
              <Change key={index} {...change} />
            ))}
          </Entry>
        )),
      )}
      {hasLinks && (
        <section className={classes.entry} aria-label="Links">
          <Text size="sm" fw={600} mb={6}>
            Links
          </Text>
          {diff.links.removed.map((link) => (
            <del key={linkId(link)} className={classes.before}>{`${outlet(link)} → ${title(link.to)}`}</del>
          ))}
          {diff.links.added.map((link) => (
            <ins key={linkId(link)} className={classes.after}>{`${outlet(link)} → ${title(link.to)}`}</ins>
          ))}
          {diff.links.reordered.map((order) => (
            <Change
              key={`${order.from}/${order.output}`}
              label={`Order after ${outlet(order)}`}
              before={order.before.map(title).join(", ")}
              after={order.after.map(title).join(", ")}
            />
          ))}
        </section>
      )}
    </>
  );
}

interface EntryProps {
  title: string;
  state: DiffState;
  selected: boolean;
  onSelect(): void;
  children: ReactNode;
}

function Entry({ title, state, selected, onSelect, children }: EntryProps) {
  const section = useRef<HTMLElement>(null);
  useEffect(() => {
    if (selected) section.current?.scrollIntoView({ block: "nearest" });
  }, [selected]);

  return (
    <section ref={section} className={classes.entry} data-selected={selected || undefined} aria-label={title}>
      <UnstyledButton className={classes.entryTitle} onClick={onSelect} title="Show on the canvas">
        <Text component="span" size="sm" fw={600} truncate>
          {title}
        </Text>
        <Badge component="span" variant="light" color={badges[state].color} miw="max-content">
          {badges[state].label}
        </Badge>
      </UnstyledButton>
      {children}
    </section>
  );
}

function Change({ label, before, after }: WordedChange) {
  return (
    <div className={classes.change}>
      <Text size="xs" c="dimmed" mb={3}>
        {label}
      </Text>
      {before !== undefined && <del className={classes.before}>{before}</del>}
      {after !== undefined && <ins className={classes.after}>{after}</ins>}
    </div>
  );
}
