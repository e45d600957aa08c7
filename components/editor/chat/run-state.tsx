import { Anchor, Stack } from "@mantine/core";
import { IconAlertCircle, IconHourglass, IconInfoCircle } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useTRPC } from "@/components/api/trpc";
import { Message, Typing } from "@/components/chat/thread";
import { Decision } from "@/components/inbox/decision";
import { Prose } from "@/components/ui/prose";
import { useProblems } from "../session";
import classes from "./chat-panel.module.css";
import { NodeTitle, Note, TraceLink } from "./parts";
import type { Heard } from "./use-trial";

/** What there is to say of a run besides its answers. */
export function RunState({ run, heard }: { run: string; heard: Heard | undefined }) {
  const problems = useProblems();
  if (!heard) return <Typing />;
  const { status, error, answers, busy, finished } = heard;
  const step = busy.at(-1);

  if (status === "failed" || status === "cancelled") {
    return (
      <Note icon={IconAlertCircle} tone="failure">
        <Prose text={error?.message ?? "The run was cancelled."} />{" "}
        <TraceLink run={run} node={error?.node}>
          See the trace
        </TraceLink>
      </Note>
    );
  }
  if (status === "succeeded") {
    if (answers.length > 0 || !finished) return null;
    return (
      <Note icon={IconInfoCircle}>
        The run ended with nothing sent. Add a Channel node where it should answer.{" "}
        <TraceLink run={run}>See the trace</TraceLink>
      </Note>
    );
  }

  const title = step && <NodeTitle id={step.node} type={step.type} />;
  if (status === "waiting" && step?.type === "approval") {
    return (
      <Note icon={IconHourglass}>
        {title} waits for a decision.{" "}
        <Anchor component={Link} inherit href="/inbox">
          Open the Inbox
        </Anchor>
        <OpenQuestion run={run} node={step.node} />
      </Note>
    );
  }
  if (status === "waiting" && step?.type === "wait") {
    return (
      <Note icon={IconHourglass}>
        The run waits at {title}.{" "}
        <TraceLink run={run} node={step.node}>
          See the trace
        </TraceLink>
      </Note>
    );
  }
  const unrouted = problems.find(({ code, node }) => code === "unrouted_port" && node === step?.node);
  if (status === "waiting" && unrouted) {
    return (
      <Note icon={IconHourglass}>
        {title} is waiting. <Prose text={`${unrouted.message} ${unrouted.fix}`} />
      </Note>
    );
  }
  if (!step?.text) return <Typing>{title}</Typing>;
  return (
    <Message from="agent" text={step.text} state="writing">
      {title} · writing…
    </Message>
  );
}

/** The Inbox's question, so that the builder can play both parts without leaving the canvas. */
function OpenQuestion({ run, node }: { run: string; node: string }) {
  const { data } = useQuery(useTRPC().approvals.list.queryOptions({ run }, { refetchInterval: 3000 }));
  const approval = data?.items.find((each) => each.node === node);
  if (!approval) return null;
  return (
    <Stack gap="xs" mt={6}>
      <q className={classes.question}>{approval.question}</q>
      <Decision key={approval.id} id={approval.id} />
    </Stack>
  );
}
