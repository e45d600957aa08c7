import { toText } from "@/server/expressions/placement";
import { ask } from "../../portal/ask";
import { portField } from "../../portal/fields";
import { defineTool, textParameter, waitField } from "./define";

export const portal = defineTool({
  kind: "portal",
  title: "Portal",
  summary: "Asks another canvas, and reads its answer.",
  icon: "door",
  pro: true,
  fields: { port: { ...portField, port: { action: "ask" } }, wait_seconds: waitField },
  offer: (config, context) => [
    {
      name: config.name,
      description:
        config.description ?? `Asks the helper for "${config.port}" a question, and gives its answer.`,
      parameters: textParameter("text", "The question, with all that is needed to answer it."),
      call: ({ text = "" }, name) =>
        ask(context, name, { port: config.port, dataType: "text", text: toText(text) }, config.wait_seconds),
    },
  ],
});
