import { Spoiler } from "@mantine/core";
import type { Message, Part } from "@/server/nodes/agent/messages";
import classes from "./conversation.module.css";
import details from "./details.module.css";
import { Labelled } from "./labelled";

/** Messages to and from a model. `answer` names the model's, where they are the point of the call. */
export function Conversation({ messages, answer }: { messages: Message[]; answer?: string }) {
  return messages.flatMap((message, at) => {
    if (message.role === "user") return <Said key={at} by="Message" text={message.text} />;
    if (message.role === "assistant")
      return message.parts.map((part, index) => (
        <ModelPart key={`${at}.${index}`} part={part} answer={answer} />
      ));
    return message.results.map(({ tool, output, failed }, index) => (
      <Labelled key={`${at}.${index}`} label={failed ? `${tool} failed` : `${tool} gave`} value={output} />
    ));
  });
}

function ModelPart({ part, answer }: { part: Part; answer: string | undefined }) {
  if (part.type === "tool-call") return <Labelled label={`Calls ${part.tool}`} value={part.input} />;
  if (part.type === "reasoning") return part.text && <Said by="Reasoning" text={part.text} />;
  return <Said by={answer ?? "Agent"} text={part.text} stressed={answer !== undefined} />;
}

export function Said({ by, text, stressed }: { by: string; text: string; stressed?: boolean }) {
  return (
    <div role="group" aria-label={by}>
      <div className={details.label}>{by}</div>
      <Spoiler
        className={classes.said}
        classNames={{ control: classes.more }}
        data-stressed={stressed || undefined}
        maxHeight={stressed ? 320 : 120}
        showLabel="Show all"
        hideLabel="Show less"
      >
        {text}
      </Spoiler>
    </div>
  );
}
