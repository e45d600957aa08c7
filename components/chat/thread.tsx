import { useEffect, useRef, type ReactNode } from "react";
import classes from "./chat.module.css";
import { findLinks } from "./links";

interface ThreadProps {
  /** When it changes, the thread returns to its end. It also stays there by itself, unless it was scrolled up. */
  lastSent: string | undefined;
  children: ReactNode;
}

export function Thread({ lastSent, children }: ThreadProps) {
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // Its direction is reversed, so 0 is the end.
    scroller.current?.scrollTo({ top: 0 });
  }, [lastSent]);
  return (
    <div ref={scroller} className={classes.scroller}>
      <div className={classes.thread} role="log" aria-label="Conversation">
        {children}
      </div>
    </div>
  );
}

interface MessageProps {
  from: "visitor" | "agent";
  text: string;
  /** `writing` is an answer that isn't whole yet; `unsent`, a message that hasn't arrived. */
  state?: "writing" | "unsent";
  /** A small line under it. */
  children?: ReactNode;
}

export function Message({ from, text, state, children }: MessageProps) {
  return (
    <div
      className={classes.message}
      data-from={from}
      data-state={state}
      aria-hidden={state === "writing" || undefined}
    >
      <p className={classes.bubble} dir="auto" data-text>
        {findLinks(text).map(({ text, href }, index) =>
          href ? (
            <a key={index} href={href} target="_blank" rel="noopener noreferrer nofollow">
              {text}
            </a>
          ) : (
            text
          ),
        )}
      </p>
      {children && <div className={classes.under}>{children}</div>}
    </div>
  );
}

export function Typing({ children }: { children?: ReactNode }) {
  return (
    <div className={classes.message} data-from="agent" data-state="typing">
      <p className={`${classes.bubble} ${classes.dots}`} role="img" aria-label="Typing">
        <i />
        <i />
        <i />
      </p>
      {children && <div className={classes.under}>{children}</div>}
    </div>
  );
}
