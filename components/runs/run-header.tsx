import { Anchor, Button, Menu, Title } from "@mantine/core";
import { IconAlertCircle, IconChevronDown } from "@tabler/icons-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Prose } from "@/components/ui/prose";
import { Time } from "@/components/ui/time";
import { formatCount } from "@/server/graph/amounts";
import type { Contracts } from "@/server/graph/contract";
import { turnsAt } from "@/server/graph/trace/turns";
import type { RunSummary } from "@/server/runs/summary";
import { RunActions } from "./actions/run-actions";
import { durationOf, formatDuration, formatTokens, shortId, versionName } from "./format";
import classes from "./run-page.module.css";
import { RunTags } from "./run-tags";
import { Status } from "./status";
import type { Focus } from "./trace/model";
import type { LiveRun } from "./use-run";

interface RunHeaderProps {
  live: LiveRun;
  contracts: Contracts;
  onFocus(focus: Focus): void;
  children: ReactNode;
}

export function RunHeader({ live, contracts, onFocus, children }: RunHeaderProps) {
  const { run, trace, replayOf, replays } = live;
  const { culprit } = trace;
  const pipeline = `/pipelines/${run.pipeline.id}`;
  const editor = run.error?.node ? `${pipeline}?node=${encodeURIComponent(run.error.node)}` : pipeline;
  const duration = durationOf(run);
  return (
    <header>
      <div className={classes.bar}>
        <div className={classes.identity}>
          <div className={classes.line}>
            <Anchor component={Link} href={`${pipeline}/runs`} c="dimmed" truncate>
              {run.pipeline.name}
            </Anchor>
            <span className={classes.slash}>/</span>
            <Title order={1} size="h3" title={run.id} textWrap="nowrap">
              Run {shortId(run.id)}
            </Title>
            <span role="status" aria-label="Run status" className={classes.state}>
              <Status state={run.status} />
            </span>
            <RunTags {...run} />
          </div>
          <div className={classes.facts}>
            <Time value={run.createdAt} exact />
            <span>
              {contracts.receivers.find(({ kind }) => kind === run.receiver.kind)?.title ?? run.receiver.kind}
            </span>
            <span>{versionName(run.version)}</span>
            {duration !== undefined && <span>{formatDuration(duration)}</span>}
            <span>{formatCount(trace.stepCount, "step")}</span>
            {trace.tokens && <span>{formatTokens(trace.tokens)}</span>}
            {run.parent && <RunLink id={run.parent}>Started by run</RunLink>}
            {replayOf && <RunLink id={replayOf}>Replay of run</RunLink>}
          </div>
        </div>
        {replays.length > 0 && <Replays replays={replays} />}
        <Button component={Link} href={editor} variant="subtle" color="gray" prefetch={false}>
          Open the editor
        </Button>
        <RunActions run={run} />
      </div>
      {run.status === "failed" && run.error && (
        <div className={classes.failure} role="note" aria-label="Why it failed">
          <IconAlertCircle size={16} aria-hidden />
          <span>
            <Prose text={run.error.message} />
          </span>
          {culprit && (
            <Button
              size="compact-xs"
              variant="subtle"
              color="red"
              onClick={() => onFocus({ node: culprit.node, turns: turnsAt(culprit.place) })}
            >
              Show the step
            </Button>
          )}
        </div>
      )}
      {children}
    </header>
  );
}

function RunLink({ id, children }: { id: string; children: string }) {
  return (
    <span>
      <Anchor component={Link} href={`/runs/${id}`} prefetch={false} inherit>
        {children} {shortId(id)}
      </Anchor>
    </span>
  );
}

function Replays({ replays }: { replays: RunSummary[] }) {
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button variant="subtle" color="gray" rightSection={<IconChevronDown size={14} />}>
          {formatCount(replays.length, "replay")}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {replays.map(({ id, status, mode, version, createdAt }) => (
          <Menu.Item
            key={id}
            component={Link}
            href={`/runs/${id}`}
            prefetch={false}
            leftSection={<Status state={status} iconOnly />}
          >
            {mode === "real" ? "Real" : "Simulation"} · {versionName(version)} · <Time value={createdAt} />
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
