import { Anchor } from "@mantine/core";
import { IconAlertCircle, IconAlertTriangle } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { messageOf } from "@/components/api/trpc";
import { Prose } from "@/components/ui/prose";
import { Message } from "@/components/chat/thread";
import { customerReceivers } from "@/server/graph/chat";
import { useEditor, useSession } from "../session";
import { NodeTitle, Note, TraceLink } from "./parts";
import { RunState } from "./run-state";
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
  const failedTools = (heard?.failedTools ?? []).map(({ node, tool, message, time }, index) => ({
    time,
    element: (
      <Note key={`${run}/tool/${index}`} icon={IconAlertTriangle}>
        The tool <b>{tool}</b> failed, and the model was told: <Prose text={message} />{" "}
        <TraceLink run={run} node={node}>
          See the trace
        </TraceLink>
      </Note>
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
    ...failedTools,
    ...answers,
    { time: Math.max(asked, ...[...failedTools, ...answers].map(({ time }) => time)), element: state },
  ];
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
  const { light } = useSession().store.getState();
  const isLit = useEditor(({ litRun }) => litRun === run);
  const hasMessengers = useEditor(({ document }) =>
    customerReceivers(document).some(({ kind }) => kind !== "chat"),
  );
  return (
    <Message from="agent" text={answer.text}>
      <NodeTitle id={answer.node} type={answer.type} />
      {isSimulated && " · simulated"} · <TraceLink run={run} node={answer.node} /> ·{" "}
      <Anchor component="button" inherit onClick={() => light(isLit ? undefined : run)}>
        {isLit ? "Hide path" : "Show path"}
      </Anchor>
      {answer.type === "respond" && hasMessengers && (
        <div>Telegram and Messenger get only what a Channel node sends.</div>
      )}
    </Message>
  );
}
