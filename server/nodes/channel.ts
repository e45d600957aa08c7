import { field } from "@/server/graph/field";
import { replyAddressOf } from "@/server/receivers/reply-address";
import { isSubpipeline, say } from "./channel/say";
import { defineNode } from "./define";
import { StepFailure } from "./failure";

export const channel = defineNode({
  type: "channel",
  title: "Channel",
  summary: "Sends the customer a message in the chat, Telegram or Messenger that they wrote in.",
  icon: "send",
  category: "agent",
  keywords: ["reply", "answer", "say"],
  caption: "{text}",
  effect: { timeoutSeconds: 30, retries: 4 },
  fields: {
    text: field.template({
      label: "Text",
      help: "Sent as plain text, in several messages if it is too long. A webhook's caller gets it as the answer.",
      placeholder: "{{ exchange.answer }}",
      placement: "text",
      required: true,
    }),
  },
  outputs: { next: {} },
  async run(context) {
    const { text } = context.config;
    if (text.trim() === "") {
      throw new StepFailure(
        "empty_text",
        "The text is empty, so there is nothing to send. Check the keys that it reads.",
      );
    }
    const address = replyAddressOf(context.run.facts);
    await say(context, address, text);

    const isRunsAnswer = !address || (address.kind === "test" && !isSubpipeline(context));
    if (isRunsAnswer) context.respond({ status: 200, headers: {}, body: text });
    return {};
  },
});
