import { field } from "@/server/graph/field";
import type { FoundPassage } from "../../ports";
import { defineTool, textParameter } from "./define";

const QUERY =
  "A question or some key words, in the documents' language. If nothing useful is found, try other words.";

export const knowledge = defineTool({
  kind: "knowledge",
  title: "Knowledge search",
  summary: "Finds passages in your documents.",
  icon: "book",
  fields: {
    knowledge: field.reference({
      label: "Knowledge base",
      to: "knowledge",
      required: true,
    }),
    passages: field.number({
      label: "Passages for each search",
      integer: true,
      min: 1,
      max: 20,
      default: 5,
      advanced: true,
    }),
  },
  offer: ({ name, description, knowledge, passages }, { effect }) => [
    {
      name,
      description:
        description ??
        "Searches our own documents, and gives the best passages. Use it before stating a fact.",
      parameters: textParameter("query", QUERY),
      call: ({ query = "" }, call) =>
        effect<{ passages: FoundPassage[] }>({
          name: call,
          reach: "harmless",
          request: { knowledge, query, passages },
          placeholder: { passages: [] },
          perform: async (world) => ({
            passages: await world.searchKnowledge(knowledge, String(query), passages),
          }),
        }),
    },
  ],
});
