import { toText } from "@/server/expressions/placement";
import { BOOLEAN, listOf, NUMBER, TEXT } from "@/server/expressions/types";
import type { Value } from "@/server/expressions/value";
import { configurableKey, field, fixedKey } from "@/server/graph/field";
import type { DataType } from "@/server/graph/ports";
import type { NodeContext } from "../context";
import { defineNode } from "../define";
import type { PickedUp } from "../ports";
import { YEAR_SECONDS } from "../wait";
import { ask } from "./ask";
import { dataTypeField, messageType, multipleField, ofPortType, portField } from "./fields";

const during = (...actions: string[]) => ({ field: "action", is: actions });

export const portal = defineNode({
  type: "portal",
  title: "Portal",
  summary: "A door to another canvas: sends it a message, asks it, picks up what it sent, or replies.",
  icon: "door",
  category: "portal",
  keywords: ["reply", "helper", "queue"],
  caption: "{action} {port}",
  pro: true,
  effect: { timeoutSeconds: 3600, maxTimeoutSeconds: YEAR_SECONDS, retries: 0 },
  fields: {
    action: field.choice({
      label: "Action",
      help: "Ask waits for an answer, and Send doesn't. Reply answers a message. Receive picks up those that wait.",
      choices: ["send", "receive", "ask", "reply"],
      labels: { send: "Send", receive: "Receive", ask: "Ask", reply: "Reply" },
      default: "receive",
    }),
    port: portField,
    text: field.template({
      label: "Message",
      help: "Text of at most 256 KB.",
      placement: "value",
      expects: { kind: "union", of: [TEXT, NUMBER, BOOLEAN] },
      default: "{{ input.text }}",
      when: during("send", "ask", "reply"),
    }),
    output: field.key({
      label: "Save as",
      help: "The answer to a question, or the list of the texts received.",
      placeholder: "exchange.answer",
      when: during("ask", "receive"),
    }),
    data_type: { ...dataTypeField, when: during("send", "receive", "ask") },
    multiple: { ...multipleField, when: during("send", "receive", "ask") },
  },
  outputs: { each: { kind: "body", when: during("receive") }, next: {} },
  produces: [
    fixedKey("exchange.message", messageType, {
      outputs: ["each"],
      when: during("receive"),
      help: "One message, with the name of the pipeline that sent it.",
    }),
    configurableKey(
      "output",
      {
        from: "choice",
        field: "action",
        cases: { ask: { from: "fixed", type: TEXT }, receive: ofPortType(listOf) },
      },
      { outputs: ["next"] },
    ),
  ],
  async run(context) {
    const { action, port, output, data_type: dataType = "text", timeout_seconds } = context.config;
    const saved = (value: Value) => (output ? { keys: { [output]: value } } : {});
    if (action === "receive") return saved(await receive(context, port, dataType));

    const text = toText(context.config.text ?? null);
    if (action === "ask") return saved(await ask(context, "ask", { port, dataType, text }, timeout_seconds));
    await context.change({
      name: action,
      request: { port, text },
      placeholder: { to: [] },
      apply: (stores) =>
        action === "send"
          ? stores.sendMessage({ port, dataType, text })
          : stores.answerMessage({ port, text }),
    });
    return {};
  },
});

async function receive(
  { change, loop }: Pick<NodeContext<unknown>, "change" | "loop">,
  port: string,
  dataType: DataType,
): Promise<string[]> {
  const none: PickedUp = { id: "", text: "", from: "" };
  const messages = await change({
    name: "receive",
    request: { port },
    placeholder: [none],
    apply: (stores) => stores.takeMessages({ port, dataType }),
  });
  await loop({
    output: "each",
    turns: messages.length,
    keys(turn) {
      const { id, text, from } = messages[turn] ?? none;
      return { "exchange.message": { id, text, from } };
    },
    handles(turn) {
      const { id, conversation } = messages[turn] ?? none;
      return { message: { id, port }, conversation };
    },
  });
  return messages.map(({ text }) => text);
}
