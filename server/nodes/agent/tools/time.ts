import { field } from "@/server/graph/field";
import { defineTool, parametersOf } from "./define";

export const time = defineTool({
  kind: "time",
  title: "Time",
  summary: "Tells the date and the time.",
  icon: "clock",
  fields: { timezone: field.text({ label: "Time zone", format: "timezone", default: "UTC" }) },
  offer: ({ name, description, timezone }, { effect }) => [
    {
      name,
      description: description ?? `Gives the date, the time and the weekday now, in ${timezone}.`,
      parameters: parametersOf(),
      call: (_, call) =>
        effect({
          name: call,
          reach: "harmless",
          request: { timezone },
          placeholder: "",
          perform: async () => timeIn(timezone),
        }),
    },
  ],
});

function timeIn(timeZone: string): string {
  const format = new Intl.DateTimeFormat("en-GB", { timeZone, dateStyle: "full", timeStyle: "long" });
  return `${format.format(Date.now())} (${timeZone})`;
}
