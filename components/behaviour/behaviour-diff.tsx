"use client";

import { Box, Button, Group, Progress, Select, Text } from "@mantine/core";
import { useState } from "react";
import { useCabinet } from "@/components/shell/cabinet-context";
import { ErrorNotice } from "@/components/ui/error-notice";
import { formatCount } from "@/server/graph/amounts";
import { describeSameness, groupFindings } from "@/server/graph/findings";
import classes from "./behaviour.module.css";
import { FindingGroup, looks } from "./finding-group";
import { RunComparison } from "./run-comparison";
import { useBehaviourDiff, type Compared } from "./use-behaviour-diff";
import { useLiveCalls, type LiveCalls } from "./use-live-calls";

const limits = [50, 200, 1000] as const;

/**
 * What publishing would do to recent runs. It replays them when it mounts, so give it a `key` that follows
 * the document. A dialog around it goes in a `Modal.Stack`, or Escape would close both.
 */
export function BehaviourDiff(compared: Compared) {
  const [limit, setLimit] = useState<number>(limits[0]);
  const [opened, setOpened] = useState<string>();
  const diff = useBehaviourDiff(compared, limit);
  const live = useLiveCalls(compared);

  const { replayed, total, isDone } = diff;
  const findings = diff.findings.flatMap((finding) => {
    const decided = live.decided[finding.id];
    return decided ? (decided.finding ?? []) : finding;
  });
  const groups = groupFindings(findings);
  const same = replayed - findings.length;
  const percent = (count: number) => (100 * count) / (total || 1);

  function headline(): string | undefined {
    if (diff.error) return "Recent runs couldn't be replayed";
    if (!isDone)
      return total > 0 ? `Replaying recent runs: ${replayed} of ${total}` : "Replaying recent runs";
    return total > 0 ? describeSameness(same, findings) : diff.summary;
  }

  return (
    <section className={classes.diff} aria-label="Behaviour diff">
      <div className={classes.head}>
        <Group justify="space-between" wrap="nowrap" align="flex-start">
          <div>
            <Text size="sm" fw={600} role="status">
              {headline()}
            </Text>
            <Text size="xs" c="dimmed">
              Real runs, replayed on the answers that they recorded. Nothing is sent.
            </Text>
          </div>
          {(limit > limits[0] || total === limit) && (
            <Select
              aria-label="Runs to replay"
              size="xs"
              w={104}
              flex="none"
              allowDeselect={false}
              data={limits.map((count) => ({ value: String(count), label: `Last ${count}` }))}
              value={String(limit)}
              onChange={(count) => setLimit(Number(count))}
            />
          )}
        </Group>
        {diff.error && (
          <Box mt="xs">
            <ErrorNotice error={diff.error} onRetry={diff.retry} />
          </Box>
        )}
        {!diff.error && (total > 0 || !isDone) && (
          <Progress.Root size={6} mt="xs" aria-hidden>
            <Progress.Section value={percent(same)} color="teal" />
            {groups.map(({ kind, node, phrase, runs }) => (
              <Progress.Section
                key={node + phrase}
                value={percent(runs.length)}
                color={`${looks[kind].color}.5`}
              />
            ))}
          </Progress.Root>
        )}
      </div>
      <div className={classes.groups}>
        {groups.map((group, index) => (
          <FindingGroup
            key={group.node + group.phrase}
            group={group}
            findings={findings}
            opened={index === 0 && group.outcome === "different"}
            onOpenRun={setOpened}
          />
        ))}
      </div>
      {isDone && (
        <LiveOffer live={live} ids={findings.flatMap(({ id, kind }) => (kind === "prompt" ? id : []))} />
      )}
      <RunComparison
        compared={compared}
        id={opened}
        ids={groups.flatMap(({ runs }) => runs)}
        known={live.decided[opened ?? ""]}
        onOpen={setOpened}
      />
    </section>
  );
}

function LiveOffer({ live, ids }: { live: LiveCalls; ids: string[] }) {
  const { can } = useCabinet();
  const { progress } = live;
  const undecided = ids.filter((id) => !(id in live.decided));
  if (!can("build") || (undecided.length === 0 && !progress)) return null;
  return (
    <div className={classes.live}>
      <Group justify="space-between" wrap="nowrap" mb={live.error ? "xs" : 0}>
        <Text size="xs" c="dimmed">
          {progress
            ? `Asking the model: ${progress.done} of ${formatCount(progress.of, "run")} done.`
            : "A prompt has changed. Asking the model spends tokens; customers and other services get nothing."}
        </Text>
        <Button
          variant="default"
          size="xs"
          flex="none"
          onClick={progress ? live.stop : () => live.start(undecided)}
        >
          {progress ? "Stop" : `Ask the model for ${formatCount(undecided.length, "run")}`}
        </Button>
      </Group>
      <ErrorNotice error={live.error} />
    </div>
  );
}
