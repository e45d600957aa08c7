import { Text } from "@mantine/core";
import { useState } from "react";
import { describeSchedule } from "@/components/inspector/fields/schedule";
import { textOf } from "@/components/inspector/fields/stored";
import type { ReceiverEntry } from "@/server/graph/document";

/** When a schedule that was just published starts a run. */
export function NextRun({ receiver: { config } }: { receiver: ReceiverEntry }) {
  const [now] = useState(() => new Date());
  const timezone = textOf(config?.timezone) || "UTC";
  const next = describeSchedule(textOf(config?.cron), timezone, now)?.next[0];
  return (
    <Text size="sm">{next ? `Next run: ${next} (${timezone})` : "Its schedule has no time to come."}</Text>
  );
}
