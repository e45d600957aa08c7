import { toText } from "@/server/expressions/placement";
import { shorten } from "@/server/expressions/wording";
import { field } from "@/server/graph/field";
import { ON_PURPOSE } from "@/server/graph/trace/step";
import { defineNode } from "./define";
import { StepFailure } from "./failure";

const LONGEST_REASON = 2000;

export const fail = defineNode({
  type: "fail",
  title: "Fail",
  summary: "Ends the run as failed, so that Runs shows it and failure receivers hear of it.",
  icon: "alert-triangle",
  category: "flow",
  keywords: ["stop", "error", "throw", "abort"],
  caption: "{reason}",
  fields: {
    reason: field.template({
      label: "Reason",
      help: "It becomes the run's error.",
      placeholder: "{{ exchange.error.message }}",
      placement: "text",
      required: true,
    }),
  },
  outputs: {},
  run({ config }) {
    throw new StepFailure(ON_PURPOSE, shorten(toText(config.reason), LONGEST_REASON));
  },
});
