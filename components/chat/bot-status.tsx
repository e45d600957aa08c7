import { Anchor, ColorSwatch, Group, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/trpc";
import type { BotState } from "@/server/channels/telegram/state";

const POLL_MS = 2000;

const meanings: Record<BotState["status"] | "unpublished", { color: string; title: string; help?: string }> =
  {
    unpublished: {
      color: "gray",
      title: "Not connected",
      help: "Type its token and publish. Portico tells Telegram the rest.",
    },
    connecting: { color: "yellow", title: "Connecting…" },
    webhook: { color: "teal", title: "Connected", help: "Telegram delivers each message by webhook." },
    polling: {
      color: "teal",
      title: "Connected",
      help: "Portico fetches its messages, as it has no public HTTPS address that Telegram can call.",
    },
    paused: {
      color: "gray",
      title: "Paused",
      help: "Telegram keeps its messages for a day, and they start their runs when you resume.",
    },
    failed: { color: "red", title: "Not receiving messages" },
  };

/** How a Telegram receiver's bot is connected, kept up to date. */
export function BotStatus({ pipelineId, receiverId }: { pipelineId: string; receiverId: string }) {
  const { data } = useQuery(
    useTRPC().pipelines.bots.queryOptions({ id: pipelineId }, { refetchInterval: POLL_MS }),
  );
  const bot = data?.items.find(({ receiver }) => receiver === receiverId);
  const { color, title, help } = meanings[bot?.status ?? "unpublished"];

  return (
    <div role="status" aria-label="Telegram bot" style={{ visibility: data ? undefined : "hidden" }}>
      <Group gap={7} wrap="nowrap">
        <ColorSwatch size={8} withShadow={false} color={`var(--mantine-color-${color}-6)`} />
        <Text size="sm" fw={500}>
          {title}
        </Text>
        {bot?.username && (
          <Anchor
            href={`https://t.me/${encodeURIComponent(bot.username)}`}
            target="_blank"
            rel="noreferrer"
            size="sm"
            truncate
          >
            @{bot.username}
          </Anchor>
        )}
      </Group>
      <Text size="xs" c="dimmed" pl={15}>
        {help} {bot?.detail}
      </Text>
    </div>
  );
}
