import { Anchor } from "@mantine/core";
import { IconAlertCircle, IconHourglass, IconInfoCircle, type Icon } from "@tabler/icons-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { messageOf } from "@/components/api/trpc";
import { titleOf } from "@/components/canvas/pipeline-drawing";
import { Message, Typing } from "@/components/chat/thread";
import { Prose } from "@/components/ui/prose";
import { customerReceivers } from "@/server/graph/chat";
import { useEditor, useSession } from "../session";
import classes from "./chat-panel.module.css";
import type { Heard, Turn } from "./use-trial";

interface Entry {
  time: number;
  element: ReactNode;
}

/** Every turn's messages in the order they were said, so an answer that comes late is last. */
export function Turns({ turns }: { turns: Turn[] }) {
  return turns
    .flatMap(entriesOf)
    .sort((a, b) => a.time - b.time)
    .map(({ element }) => element);
}

function entriesOf({ run, text, heard, error }: Turn): Entry[] {
  const asked = heard ? Date.parse(heard.createdAt) : Number.MAX_SAFE_INTEGER;
  const answers = (heard?.answers ?? []).map((answer, index) => ({
    time: answer.time,
    element: (
      <Answer key={`${run}/${index}`} run={run} answer={answer} isSimulated={heard?.mode === "simulation"} />
    ),
  }));
  const state =
    error && !heard ? (
      <Note key={`${run}/state`} icon={IconAlertCircle} tone="failure">
        {messageOf(error)}
      </Note>
    ) : (
      <RunState key={`${run}/state`} run={run} heard={heard} />
    );
  return [
    { time: asked, element: <Message key={run} from="visitor" text={text} /> },
    ...answers,
    { time: answers.at(-1)?.time ?? asked, element: state },
  ];
}

function TraceLink({ run, node, children = "Trace" }: { run: string; node?: string; children?: string }) {
  return (
    <Anchor
      component={Link}
      prefetch={false}
      inherit
      href={`/runs/${run}${node ? `?step=${encodeURIComponent(node)}` : ""}`}
    >
      {children}
    </Anchor>
  );
}

function NodeTitle({ id, type }: { id: string; type: string }) {
  const { contracts } = useSession();
  return useEditor(({ document }) =>
    titleOf(contracts, document.nodes.find((node) => node.id === id) ?? { id, type }),
  );
}

function Answer({
  run,
  answer,
  isSimulated,
}: {
  run: string;
  answer: Heard["answers"][number];
  isSimulated: boolean;
}) {
  const hasMessengers = useEditor(({ document }) =>
    customerReceivers(document).some(({ kind }) => kind !== "chat"),
  );
  return (
    <Message from="agent" text={answer.text}>
      <NodeTitle id={answer.node} type={answer.type} />
      {isSimulated && " · simulated"} · <TraceLink run={run} node={answer.node} />
      {answer.type === "respond" && hasMessengers && (
        <div>Telegram and Messenger get only what a Channel node sends.</div>
      )}
    </Message>
  );
}

function RunState({ run, heard }: { run: string; heard: Heard | undefined }) {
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
  if (!step?.text) return <Typing>{title}</Typing>;
  return (
    <Message from="agent" text={step.text} state="writing">
      {title} · writing…
    </Message>
  );
}

function Note({ icon: NoteIcon, tone, children }: { icon: Icon; tone?: "failure"; children: ReactNode }) {
  return (
    <div className={classes.note} data-tone={tone} role={tone ? "alert" : "status"}>
      <NoteIcon size={15} aria-hidden />
      <span>{children}</span>
    </div>
  );
}
