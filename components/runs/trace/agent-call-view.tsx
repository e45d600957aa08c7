import type { Value } from "@/server/expressions/value";
import { formatCount } from "@/server/graph/amounts";
import { toolOf, type StepCall } from "@/server/graph/trace/step";
import type { Message } from "@/server/nodes/agent/messages";
import type { ModelRequest, ModelResult } from "@/server/nodes/agent/model-calls";
import type { CallView, CallViewProps } from "./call-views";
import { Conversation, Said } from "./conversation";
import classes from "./details.module.css";
import { KnowledgeSearch, knowledgeSearchOf } from "./knowledge-search";
import { PlainCall } from "./plain-call";

const MODEL_CALL = /^turn-\d+(\/fallback)?$/;

// The agent node wrote these, under these names.
const requestOf = (call: StepCall) => call.request as ModelRequest | undefined;
const resultOf = (call: StepCall) => call.result as ModelResult | undefined;
const recalledIn = (call: StepCall) => (call.result ?? []) as Message[];

function titleOf(call: StepCall): string | undefined {
  const { name } = call;
  if (MODEL_CALL.test(name)) {
    const who = name.endsWith("/fallback") ? "Fallback model" : "Model";
    return [who, resultOf(call)?.model].filter(Boolean).join(" · ");
  }
  if (name === "recall") {
    const turns = recalledIn(call).filter(({ role }) => role === "user").length;
    return turns === 0 ? "Memory · nothing yet" : `Memory · ${formatCount(turns, "turn")} recalled`;
  }
  if (name === "remember") return call.source ? "Memory · left as it was" : "Memory · turn saved";
  if (name.startsWith("list/")) return `Tools of ${name.slice("list/".length)}`;
  if (/\/pause-\d+$/.test(name)) return "Pause before the next attempt";
  const tool = toolOf(name);
  return tool && `Tool · ${tool}`;
}

function Body(props: CallViewProps) {
  const { call } = props;
  if (MODEL_CALL.test(call.name)) return <ModelCall call={call} />;
  if (call.name === "recall") return <Conversation messages={recalledIn(call)} />;
  if (call.name === "remember")
    return (
      <span className={classes.facts}>
        A real run keeps the message, its tool calls and its answer for this conversation.
      </span>
    );
  const search = knowledgeSearchOf(call);
  return search ? <KnowledgeSearch {...search} /> : <PlainCall {...props} />;
}

function ModelCall({ call }: { call: StepCall }) {
  const request = requestOf(call);
  const result = resultOf(call);
  const first = request && "system" in request ? request : undefined;
  const refused: Value | undefined = call.error?.details?.body;
  return (
    <>
      {first ? (
        <Said by="Instructions" text={first.system} />
      ) : (
        <span className={classes.facts}>The conversation so far, and then:</span>
      )}
      {first && first.tools.length > 0 && (
        <span className={classes.facts}>Tools: {first.tools.map(({ name }) => name).join(", ")}</span>
      )}
      <Conversation messages={request?.messages ?? []} />
      {result && !result.skipped && (
        <Conversation
          messages={[{ role: "assistant", parts: result.parts }]}
          answer={call.source ? "Recorded answer" : "Answer"}
        />
      )}
      {typeof refused === "string" && refused !== "" && <Said by="Refused answer" text={refused} />}
      {result?.finish === "length" && (
        <span className={classes.facts}>It was cut off at the limit of tokens.</span>
      )}
    </>
  );
}

export const agentCallView: CallView = { titleOf, Body, isMinor: ({ name }) => name === "remember" };
