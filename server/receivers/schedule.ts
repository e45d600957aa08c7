import { TEXT } from "@/server/expressions/types";
import { isObject } from "@/server/expressions/value";
import { field, fixedKey } from "@/server/graph/field";
import { defineReceiver } from "./define";

export const DEFAULT_TIMEZONE = "UTC";

export const schedule = defineReceiver({
  kind: "schedule",
  title: "Schedule",
  summary: "Starts a run at set times.",
  icon: "clock",
  hasUrl: false,
  caption: "{cron}",
  fields: {
    cron: field.text({ label: "When", format: "cron", required: true, placeholder: "0 9 * * 1-5" }),
    timezone: field.text({ label: "Time zone", format: "timezone", default: DEFAULT_TIMEZONE }),
  },
  produces: [fixedKey("input.scheduled", TEXT, { help: "The time that the run was due, in ISO 8601." })],
  open: () => ({
    sample: () => ({ scheduled: new Date().toISOString() }),
    payloadOf: (input) => ({ scheduled: input.scheduled ?? null }),
    fromPayload(payload) {
      const given = isObject(payload) ? payload.scheduled : undefined;
      return { input: { scheduled: typeof given === "string" ? given : new Date().toISOString() } };
    },
  }),
});
