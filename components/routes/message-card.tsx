import { Anchor, Badge, Button, Spoiler, Tooltip } from "@mantine/core";
import { IconCornerDownRight, IconLock, IconRefresh } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import Link from "next/link";
import { useTRPC } from "@/components/api/trpc";
import { useCabinet } from "@/components/shell/cabinet-context";
import { Time } from "@/components/ui/time";
import type { Outputs } from "@/server/api/trpc/router";
import classes from "./routes.module.css";
import { useRefreshRoutes } from "./use-map";

type Message = Outputs["portals"]["messages"]["items"][number];
export type Fate = Message["fate"];

export const fates: Record<Fate, { label: string; color: string; hint: string }> = {
  waiting: { label: "Waiting", color: "yellow", hint: "No run has picked it up yet." },
  running: { label: "In progress", color: "blue", hint: "The run that picked it up hasn't ended." },
  delivered: { label: "Delivered", color: "teal", hint: "A run picked it up." },
  answered: { label: "Answered", color: "teal", hint: "A run picked it up, and replied." },
  unanswered: { label: "Unanswered", color: "orange", hint: "Its run ended without replying." },
  superseded: { label: "Superseded", color: "gray", hint: "A newer message replaced it in a single slot." },
  failed: { label: "Failed", color: "red", hint: "Its run failed or was cancelled." },
};

const kinds: Record<Message["kind"], string> = { send: "Message", ask: "Question", answer: "Answer" };

export function MessageCard({ message, direction }: { message: Message; direction: "in" | "out" }) {
  const { id, kind, from, to, text, answer, failed, fate } = message;
  const { label, color, hint } = fates[fate];
  const deliver = useMutation(
    useTRPC().portals.deliverAgain.mutationOptions({ onSettled: useRefreshRoutes() }),
  );
  const canDeliver = useCabinet().can("build") && failed && to.run !== null;

  return (
    <li className={classes.message} data-fate={fate}>
      <header>
        <Tooltip label={hint}>
          <Badge color={color}>{label}</Badge>
        </Tooltip>
        <span>
          {kinds[kind]} {direction === "in" ? `from ${from.pipelineName}` : `to ${to.pipelineName}`}
        </span>
        <Time value={message.createdAt} />
      </header>
      {text === null ? (
        <p data-withheld>
          <IconLock size={13} aria-hidden /> Its text stays on a closed canvas.
        </p>
      ) : (
        <Excerpt text={text} />
      )}
      {answer !== null && (
        <div className={classes.answer}>
          <IconCornerDownRight size={14} aria-label="Answer" />
          <Excerpt text={answer} />
        </div>
      )}
      {message.timedOut && <small>The asker stopped waiting, so an answer goes to its mailbox.</small>}
      {failed && fate !== "failed" && <small>Its run failed after replying.</small>}
      <footer>
        <RunLink run={from.run}>Sender&apos;s run</RunLink>
        <RunLink run={to.run}>Recipient&apos;s run</RunLink>
        {canDeliver && (
          <Button
            size="compact-xs"
            variant="default"
            ml="auto"
            leftSection={<IconRefresh size={12} />}
            loading={deliver.isPending}
            onClick={() => deliver.mutate({ id })}
          >
            Deliver again
          </Button>
        )}
      </footer>
    </li>
  );
}

function Excerpt({ text }: { text: string }) {
  return (
    <Spoiler maxHeight={60} showLabel="More" hideLabel="Less" classNames={{ control: classes.more }} miw={0}>
      <p>{text || <i>Empty</i>}</p>
    </Spoiler>
  );
}

function RunLink({ run, children }: { run: string | null; children: string }) {
  if (run === null) return null;
  return (
    <Anchor component={Link} href={`/runs/${run}`} prefetch={false} size="xs">
      {children}
    </Anchor>
  );
}
