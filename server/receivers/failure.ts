import { valueFits } from "@/server/expressions/type-rules";
import { objectOf, TEXT } from "@/server/expressions/types";
import { Refusal } from "@/server/foundations/refusal";
import { field, fixedKey } from "@/server/graph/field";
import { defineReceiver } from "./define";

export type FailureReport = {
  run: string;
  url: string;
  pipeline: { id: string; name: string };
  error: { code: string; message: string; node: string };
};

const reportType = objectOf({
  run: TEXT,
  url: TEXT,
  pipeline: objectOf({ id: TEXT, name: TEXT }),
  error: objectOf({ code: TEXT, message: TEXT, node: TEXT }),
});

const sample: FailureReport = {
  run: "the failed run's id",
  url: "the address of its trace",
  pipeline: { id: "its pipeline's id", name: "Orders" },
  error: {
    code: "timeout",
    message: '"Charge the card" failed. It got no answer within 30 s.',
    node: "charge",
  },
};

export const failure = defineReceiver({
  kind: "failure",
  title: "Failure",
  summary: "Starts a run when a real run of another pipeline fails.",
  icon: "alert-triangle",
  hasUrl: false,
  fields: {
    pipelines: field.reference({
      label: "Pipelines",
      help: "Left empty, it hears of all of them.",
      to: "pipeline",
      multiple: true,
    }),
  },
  produces: [fixedKey("input.body", reportType, { help: "The failed run, its pipeline and its error." })],
  open: () => ({
    sample: () => sample,
    payloadOf: (input) => input.body ?? null,
    fromPayload(body) {
      if (valueFits(body, reportType)) return { input: { body } };
      throw new Refusal(
        "invalid",
        "A failure's payload has the texts run, url, pipeline.id, pipeline.name, error.code, error.message and error.node.",
      );
    },
  }),
});
