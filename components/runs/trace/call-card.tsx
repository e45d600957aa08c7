import { Anchor } from "@mantine/core";
import { IconChevronRight } from "@tabler/icons-react";
import Link from "next/link";
import { useState } from "react";
import { formatCount } from "@/server/graph/amounts";
import { tokensOf } from "@/server/graph/trace/tokens";
import { formatDuration, formatTokens } from "../format";
import { stateOf, Status } from "../status";
import { callViews, type CallViewProps } from "./call-views";
import classes from "./details.module.css";
import { PlainCall } from "./plain-call";

export function CallCard({ call, node, opened }: CallViewProps & { opened: boolean }) {
  const [toggled, setToggled] = useState<boolean>();
  const open = toggled ?? opened;
  const { titleOf, Body = PlainCall } = callViews[node.type] ?? {};
  const title = titleOf?.(call) ?? call.name;
  const state = stateOf(call);
  const tokens = tokensOf([call]);
  const attempts = [...call.earlier, call];
  const facts = [
    attempts.length > 1 && formatCount(attempts.length, "attempt"),
    tokens && formatCount(tokens.input + tokens.output, "token"),
    state === "succeeded" || state === "failed"
      ? formatDuration(call.at + call.ms - (call.earlier[0] ?? call).at)
      : state,
  ];

  return (
    <div className={classes.call} role="group" aria-label={title}>
      <button
        type="button"
        className={classes.callHead}
        aria-expanded={open}
        onClick={() => setToggled(!open)}
      >
        <IconChevronRight size={13} aria-hidden />
        <Status state={state} iconOnly />
        <span className={classes.callTitle} title={title}>
          {title}
        </span>
        <span className={classes.facts}>{facts.filter(Boolean).join(" · ")}</span>
      </button>
      {open && (
        <div className={classes.callBody}>
          {call.child && (
            <Anchor component={Link} href={`/runs/${call.child}`} prefetch={false} size="sm">
              Open the run that it started
            </Anchor>
          )}
          <Body call={call} node={node} />
          {tokens && <span className={classes.facts}>{formatTokens(tokens)}</span>}
          {(attempts.length > 1 || state === "failed") && (
            <ol className={classes.attempts} aria-label="Attempts">
              {attempts.map((attempt, index) => (
                <li key={index}>
                  <Status state={stateOf(attempt)} iconOnly />
                  <span>
                    <b>Attempt {index + 1}</b> at +{formatDuration(attempt.at)}, took{" "}
                    {formatDuration(attempt.ms)}. {attempt.error?.message}{" "}
                    {attempt !== call && attempt.child && (
                      <Anchor component={Link} href={`/runs/${attempt.child}`} prefetch={false} inherit>
                        Its run
                      </Anchor>
                    )}
                  </span>
                </li>
              ))}
            </ol>
          )}
        </div>
      )}
    </div>
  );
}
