"use client";

import { ActionIcon, Anchor, Button, Group, Popover, Text } from "@mantine/core";
import { useDisclosure, useWindowEvent } from "@mantine/hooks";
import { IconChevronDown, IconEdit, IconMessageCircleFilled } from "@tabler/icons-react";
import { Composer } from "./composer";
import classes from "./public-chat.module.css";
import { Message, Thread, Typing } from "./thread";
import { useConversation } from "./use-conversation";
import { tellSite } from "./use-key";

interface PublicChatProps {
  token: string;
  title: string;
  greeting: string;
  /** The embedding script opened it, and closes it when asked. */
  inBubble: boolean;
}

function closeBubble(): void {
  tellSite("close");
}

export function PublicChat({ token, title, greeting, inBubble }: PublicChatProps) {
  const { messages, typing, writing, outgoing, send, startOver } = useConversation(token, inBubble);
  const lastAsked = messages.findLast(({ from }) => from === "visitor");
  const isEmpty = messages.length === 0 && outgoing.length === 0;
  useWindowEvent(
    "keydown",
    ({ key, defaultPrevented }) => inBubble && key === "Escape" && !defaultPrevented && closeBubble(),
  );

  return (
    <div className={classes.backdrop}>
      <main className={classes.chat}>
        <header className={classes.header}>
          <span className={classes.avatar} aria-hidden>
            <IconMessageCircleFilled size={18} />
          </span>
          <h1>{title}</h1>
          {!isEmpty && <StartOver onConfirm={startOver} />}
          {inBubble && (
            <ActionIcon
              variant="subtle"
              color="gray"
              radius="xl"
              size={34}
              aria-label="Close the chat"
              onClick={closeBubble}
            >
              <IconChevronDown size={20} />
            </ActionIcon>
          )}
        </header>

        <Thread lastSent={outgoing.at(-1)?.id ?? lastAsked?.id}>
          {greeting && <Message from="agent" text={greeting} />}
          {!greeting && isEmpty && (
            <p className={classes.invitation}>Ask a question, and the answer will appear here.</p>
          )}
          {messages.map((message) => (
            <Message key={message.id} from={message.from} text={message.text}>
              {message.from === "visitor" &&
                (message.status === "failed" || message.status === "cancelled") && (
                  <Fault
                    text="Sorry, something went wrong on our side."
                    onRetry={message === lastAsked ? () => send(message.text) : undefined}
                  />
                )}
            </Message>
          ))}
          {outgoing.map(({ id, text, fault }) => (
            <Message key={id} from="visitor" text={text} state="unsent">
              {fault && <Fault text={fault} onRetry={() => send(text, id)} />}
            </Message>
          ))}
          {typing && (writing ? <Message from="agent" text={writing} state="writing" /> : <Typing />)}
        </Thread>

        {/* A plain frame must not take the focus from the page around it. */}
        <Composer placeholder="Write a message…" autoFocus={inBubble} onSend={send} />
      </main>
    </div>
  );
}

function Fault({ text, onRetry }: { text: string; onRetry?(): void }) {
  return (
    <span role="alert" className={classes.fault}>
      {text}{" "}
      {onRetry && (
        <Anchor component="button" inherit fw={500} onClick={onRetry}>
          Try again
        </Anchor>
      )}
    </span>
  );
}

function StartOver({ onConfirm }: { onConfirm(): void }) {
  const [opened, { toggle, close }] = useDisclosure();
  return (
    <Popover opened={opened} onDismiss={close} position="bottom-end" width={250} trapFocus returnFocus>
      <Popover.Target>
        <ActionIcon
          variant="subtle"
          color="gray"
          radius="xl"
          size={34}
          aria-label="New conversation"
          title="New conversation"
          onClick={toggle}
        >
          <IconEdit size={18} stroke={1.75} />
        </ActionIcon>
      </Popover.Target>
      <Popover.Dropdown onKeyDown={(event) => event.key === "Escape" && event.preventDefault()}>
        <Text size="sm">Start over? You won&apos;t be able to come back to this conversation.</Text>
        <Group justify="flex-end" gap="xs" mt="sm">
          <Button size="xs" variant="default" onClick={close}>
            Keep it
          </Button>
          <Button size="xs" onClick={onConfirm}>
            Start over
          </Button>
        </Group>
      </Popover.Dropdown>
    </Popover>
  );
}
