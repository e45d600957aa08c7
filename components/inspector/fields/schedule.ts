import { Cron } from "croner";
import cronstrue from "cronstrue";
import { formatFault } from "@/server/graph/formats";

export const SCHEDULE_PRESETS = [
  { label: "Every minute", value: "* * * * *" },
  { label: "Every 5 minutes", value: "*/5 * * * *" },
  { label: "Every 15 minutes", value: "*/15 * * * *" },
  { label: "Every hour", value: "0 * * * *" },
  { label: "Every night at 02:00", value: "0 2 * * *" },
  { label: "Every day at 09:00", value: "0 9 * * *" },
  { label: "Weekdays at 09:00", value: "0 9 * * 1-5" },
  { label: "Mondays at 09:00", value: "0 9 * * 1" },
  { label: "The 1st of each month at 09:00", value: "0 9 1 * *" },
];

/** A cron line in words, with its next times in its own zone. Nothing, if the line or the zone is refused. */
export function describeSchedule(cron: string, timezone: string, now: Date) {
  if (formatFault("cron", cron) || formatFault("timezone", timezone)) return undefined;
  const format = new Intl.DateTimeFormat("en-GB", {
    timeZone: timezone,
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
    second: cron.trim().split(/\s+/).length > 5 ? "2-digit" : undefined,
  });
  return {
    words: cronstrue.toString(cron, { use24HourTimeFormat: true, throwExceptionOnParseError: false }),
    next: new Cron(cron, { timezone }).nextRuns(3, now).map((time) => format.format(time)),
  };
}
