import { Button, Code, Group, Stack, Text, ThemeIcon } from "@mantine/core";
import { IconCheck } from "@tabler/icons-react";
import Link from "next/link";
import { BotStatus } from "@/components/chat/bot-status";
import { ChatSharing } from "@/components/chat/sharing";
import { curlExample } from "@/components/inspector/fields/curl-example";
import { CopyField } from "@/components/ui/copy-field";
import { CopyIcon } from "@/components/values/copy-icon";
import { samplePayload } from "@/server/graph/sample-payload";
import type { Outputs } from "@/server/api/trpc/router";
import { receiversOf } from "@/server/graph/receivers";
import { receiverContractOf } from "@/server/graph/walk-fields";
import { deferred } from "../deferred";
import { useEditor, useSession } from "../session";

const NextRun = deferred(async () => (await import("./next-run")).NextRun);

export function Published({
  version,
  receivers,
  onClose,
}: Outputs["pipelines"]["publish"] & { onClose(): void }) {
  const { pipeline, contracts } = useSession();
  const webhook = receivers.find(({ kind }) => kind === "webhook");
  const document = useEditor((state) => state.document);
  const shape = receiversOf(document).find(({ id }) => id === webhook?.id)?.config?.shape;
  const schedules = receiversOf(document).filter(({ kind }) => kind === "schedule");
  const curl = webhook?.url && curlExample(webhook.url, samplePayload(shape));
  return (
    <Stack>
      <Group gap="sm" wrap="nowrap" role="status">
        <ThemeIcon color="teal" variant="light" radius="xl" size={36}>
          <IconCheck size={20} />
        </ThemeIcon>
        <div>
          <Text fw={600}>Version {version} is published</Text>
          <Text size="sm" c="dimmed">
            {pipeline.paused
              ? "The pipeline is paused. Resume it to start runs."
              : "New runs use it from now on."}
          </Text>
        </div>
      </Group>
      {receivers.map(({ id, kind, url }) => {
        const title = receiverContractOf(contracts, kind)?.title ?? kind;
        if (url && (kind === "chat" || kind === "telegram")) {
          return (
            <Stack key={id} gap={4}>
              <Text size="sm" fw={500}>
                {title}
              </Text>
              {kind === "chat" ? (
                <ChatSharing url={url} isLive />
              ) : (
                <BotStatus pipelineId={pipeline.id} receiverId={id} />
              )}
            </Stack>
          );
        }
        const hasTwin = receivers.some((other) => other.kind === kind && other.id !== id);
        return (
          url && <CopyField key={id} label={hasTwin ? `${title} URL (${id})` : `${title} URL`} value={url} />
        );
      })}
      {!pipeline.paused && schedules.map((receiver) => <NextRun key={receiver.id} receiver={receiver} />)}
      {curl && (
        <div>
          <Group justify="space-between" mb={3}>
            <Text size="sm" fw={500}>
              Try it from a terminal
            </Text>
            <CopyIcon label="Copy the command" text={() => curl} />
          </Group>
          <Code block style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
            {curl}
          </Code>
        </div>
      )}
      <Group justify="flex-end" gap="xs">
        <Button variant="default" component={Link} href={`/pipelines/${pipeline.id}/runs`} onClick={onClose}>
          See its runs
        </Button>
        <Button autoFocus onClick={onClose}>
          Done
        </Button>
      </Group>
    </Stack>
  );
}
