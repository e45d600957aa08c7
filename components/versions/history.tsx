"use client";

import { Badge, Button, Group, Text, UnstyledButton } from "@mantine/core";
import { Time } from "@/components/ui/time";
import type { Outputs } from "@/server/api/trpc/router";
import classes from "./versions.module.css";

interface HistoryProps {
  versions: Outputs["versions"]["list"]["items"];
  chosen: number;
  onChoose(version: number): void;
  /** Absent once the oldest is shown. */
  onOlder?(): void;
  loading: boolean;
}

export function History({ versions, chosen, onChoose, onOlder, loading }: HistoryProps) {
  return (
    <nav className={classes.history} aria-label="History">
      {versions.map(({ version, message, author, createdAt, source, live }) => (
        <UnstyledButton
          key={version}
          className={classes.version}
          aria-current={version === chosen}
          onClick={() => onChoose(version)}
        >
          <Group component="span" gap={6}>
            <Text component="span" size="sm" fw={600}>
              Version {version}
            </Text>
            {live && (
              <Badge component="span" variant="light" color="teal">
                Published
              </Badge>
            )}
            {source !== null && (
              <Text component="span" size="xs" c="dimmed">
                from {source}
              </Text>
            )}
          </Group>
          <Text component="span" size="sm" lineClamp={2}>
            {message}
          </Text>
          <Text component="span" size="xs" c="dimmed" truncate>
            <Time value={createdAt} /> · {author}
          </Text>
        </UnstyledButton>
      ))}
      {onOlder && (
        <Button variant="subtle" color="gray" fullWidth loading={loading} onClick={() => onOlder()}>
          Show older
        </Button>
      )}
    </nav>
  );
}
