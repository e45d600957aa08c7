import { ActionIcon, Textarea } from "@mantine/core";
import { IconArrowUp } from "@tabler/icons-react";
import { useEffect, useRef, useState, type KeyboardEvent, type SyntheticEvent } from "react";
import { MAX_CHAT_TEXT } from "@/server/graph/chat";
import classes from "./chat.module.css";

interface ComposerProps {
  placeholder: string;
  autoFocus?: boolean;
  onSend(text: string): void;
}

export function Composer({ placeholder, autoFocus, onSend }: ComposerProps) {
  const [text, setText] = useState("");
  const input = useRef<HTMLTextAreaElement>(null);
  const message = text.trim();
  const excess = message.length - MAX_CHAT_TEXT;
  const canSend = message !== "" && excess <= 0;

  useEffect(() => {
    // The public page can be typed in before its script has loaded.
    setText(input.current?.value ?? "");
    // The autofocus attribute does nothing in another site's frame.
    if (autoFocus) input.current?.focus();
  }, [autoFocus]);

  function send(event: SyntheticEvent) {
    event.preventDefault();
    if (!canSend) return;
    onSend(message);
    setText("");
    input.current?.focus();
  }

  function sendOnEnter(event: KeyboardEvent) {
    // An input method uses Enter to choose a word.
    if (event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing) send(event);
  }

  return (
    <form className={classes.composer} onSubmit={send}>
      {excess > 0 && (
        <p role="alert" className={classes.excess}>
          That is {excess.toLocaleString("en")} characters too long. Send it in parts.
        </p>
      )}
      <div className={classes.box}>
        <Textarea
          ref={input}
          aria-label="Message"
          placeholder={placeholder}
          variant="unstyled"
          autosize
          maxRows={6}
          flex={1}
          dir="auto"
          enterKeyHint="send"
          classNames={{ input: classes.input }}
          value={text}
          onChange={(event) => setText(event.currentTarget.value)}
          onKeyDown={sendOnEnter}
        />
        <ActionIcon type="submit" aria-label="Send" radius="xl" size={32} disabled={!canSend}>
          <IconArrowUp size={18} stroke={2.25} />
        </ActionIcon>
      </div>
    </form>
  );
}
