import { ActionIcon, Button, SegmentedControl, Stack, Tooltip } from "@mantine/core";
import { IconEdit, IconMessageCircle } from "@tabler/icons-react";
import { refusalOf } from "@/components/api/trpc";
import { Composer } from "@/components/chat/composer";
import { Message, Thread } from "@/components/chat/thread";
import { EmptyState } from "@/components/ui/empty-state";
import { ErrorNotice } from "@/components/ui/error-notice";
import { customerReceivers } from "@/server/graph/chat";
import { testObstacles } from "@/server/graph/test-obstacles";
import type { RunMode } from "@/server/runtime/run";
import { change, goTo } from "../actions";
import { hasOnlyUnusedWebhook, withReceiver } from "../edits/receivers";
import { ProblemRows } from "../panels/problem-rows";
import { useEditor, useProblems, useSession } from "../session";
import classes from "./chat-panel.module.css";
import { Turns } from "./turns";
import { useTrial, type Choices } from "./use-trial";

const meanings: Record<RunMode, string> = {
  real: "Each message starts a real run: its calls are made. The answers come only here.",
  simulation: "Models answer, but no call is made and nothing is remembered.",
};

export function ChatPanel() {
  const canChat = useEditor(({ document }) => customerReceivers(document).length > 0);
  return canChat ? <Trial /> : <NoReceiver />;
}

function NoReceiver() {
  const session = useSession();
  const replaces = useEditor(
    ({ document }) => session.pipeline.version === null && hasOnlyUnusedWebhook(document),
  );
  const add = (
    <Button
      onClick={() =>
        change(session, (document) => withReceiver(document, { kind: "chat", fields: {} }, !replaces))
      }
    >
      Add a chat receiver
    </Button>
  );
  return (
    <EmptyState icon={<IconMessageCircle />} title="Talk to this pipeline" action={add}>
      Its Start needs a receiver for customers&apos; messages: a chat, Telegram or Messenger. A chat also gets
      a public page, once you publish. {replaces && "It takes the place of the webhook, which nothing reads."}
    </EmptyState>
  );
}

function Trial() {
  const { pipeline } = useSession();
  const { version, mode, turns, unsent, choose, send, startOver } = useTrial();
  const isEmpty = turns.length === 0 && !unsent;

  return (
    <div className={classes.chat}>
      <div className={classes.choices}>
        <SegmentedControl<Choices["version"]>
          aria-label="Version"
          size="xs"
          value={version}
          onChange={(version) => choose({ version })}
          data={[
            { value: "draft", label: "Draft" },
            { value: "published", label: "Published", disabled: pipeline.version === null },
          ]}
        />
        <SegmentedControl<RunMode>
          aria-label="Mode"
          size="xs"
          value={mode}
          onChange={(mode) => choose({ mode })}
          data={[
            { value: "real", label: "Real" },
            { value: "simulation", label: "Simulation" },
          ]}
        />
        <Tooltip label="New conversation">
          <ActionIcon
            ml="auto"
            variant="subtle"
            color="gray"
            aria-label="New conversation"
            style={{ visibility: isEmpty ? "hidden" : undefined }}
            onClick={startOver}
          >
            <IconEdit size={17} stroke={1.75} />
          </ActionIcon>
        </Tooltip>
      </div>

      <Thread lastSent={unsent ? "unsent" : turns.at(-1)?.run}>
        {isEmpty && (
          <EmptyState icon={<IconMessageCircle />} title="Write as a customer would">
            {meanings[mode]}
          </EmptyState>
        )}
        <Turns turns={turns} />
        {unsent && <Message from="visitor" text={unsent.text} state="unsent" />}
        {unsent?.error && <NotStarted error={unsent.error} onRetry={() => send(unsent.text)} />}
      </Thread>

      <Composer
        autoFocus
        placeholder={version === "draft" ? "Message the draft…" : `Message version ${pipeline.version}…`}
        onSend={send}
      />
    </div>
  );
}

function NotStarted({ error, onRetry }: { error: unknown; onRetry(): void }) {
  const session = useSession();
  const document = useEditor((state) => state.document);
  const problems = testObstacles(session.contracts, document, useProblems());
  if (refusalOf(error)?.code !== "not_runnable")
    return <ErrorNotice error={error} title="No run was started" onRetry={onRetry} />;
  return (
    <Stack className={classes.problems} gap={4} role="alert">
      <b>{problems.length > 0 ? "The draft can't run yet" : "The draft has no problems left"}</b>
      <ProblemRows problems={problems} onPick={(node, field) => goTo(session, node, field)} />
      <Button variant="default" size="xs" m={6} mt={0} onClick={onRetry}>
        Send it again
      </Button>
    </Stack>
  );
}
