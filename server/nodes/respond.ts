import { toText } from "@/server/expressions/placement";
import { field } from "@/server/graph/field";
import { replyAddressOf } from "@/server/receivers/reply-address";
import { isSubpipeline, say } from "./channel/say";
import { defineNode } from "./define";

export const respond = defineNode({
  type: "respond",
  title: "Respond",
  summary: "Answers whoever started the run. The first answer is the run's output.",
  icon: "arrow-back-up",
  category: "action",
  keywords: ["return", "response"],
  caption: "{status} {body}",
  fields: {
    body: field.template({
      label: "Body",
      placement: "value",
      help: `A webhook's caller gets it only if Start has "Answer the caller" set to "With the run's answer".`,
    }),
    status: field.number({ label: "Status", integer: true, min: 200, max: 599, default: 200 }),
    headers: field.template({ label: "Headers", placement: "headers", advanced: true }),
  },
  answers: ["status", "headers"],
  outputs: { next: {} },
  run(context) {
    const { status, headers = {}, body } = context.config;
    context.respond({ status, headers, body });

    // In a chat, whoever started the run is the visitor, who sees only messages.
    const address = replyAddressOf(context.run.facts);
    const isInChat = (address?.kind === "chat" || address?.kind === "test") && !isSubpipeline(context);
    return isInChat ? say(context, address, toText(body ?? null), { aside: true }).then(() => ({})) : {};
  },
});
