import {
  IconAlertCircle,
  IconAlertTriangle,
  IconCheck,
  IconHourglass,
  IconLoader2,
  IconMinus,
  IconPencil,
  IconPlayerSkipForward,
  IconPlayerStop,
  IconPlus,
  IconSettings,
  IconX,
  type Icon,
} from "@tabler/icons-react";
import classes from "./card.module.css";
import { CARD_WIDTH } from "./geometry";
import type { Card, CardNotice, DiffState, TraceState } from "./model";

export const stateLabels: Record<TraceState | DiffState, string> = {
  running: "Running",
  waiting: "Waiting",
  succeeded: "Succeeded",
  failed: "Failed",
  skipped: "Skipped",
  stopped: "Stopped",
  unreached: "Not reached",
  added: "Added",
  removed: "Removed",
  changed: "Changed",
};

const stateIcons: Partial<Record<TraceState | DiffState, Icon>> = {
  running: IconLoader2,
  waiting: IconHourglass,
  succeeded: IconCheck,
  failed: IconX,
  skipped: IconPlayerSkipForward,
  stopped: IconPlayerStop,
  added: IconPlus,
  removed: IconMinus,
  changed: IconPencil,
};

const noticeIcons: Record<CardNotice["severity"], Icon> = {
  setup: IconSettings,
  error: IconAlertCircle,
  warning: IconAlertTriangle,
};

/** The pills above a card. Each has an icon or a word as well as a colour. */
export function CardBadges({ notice, mark }: Pick<Card, "notice" | "mark">) {
  const state = mark?.state;
  const StateIcon = state && stateIcons[state];
  const NoticeIcon = notice && noticeIcons[notice.severity];
  if (!NoticeIcon && !StateIcon && !mark?.badge) return null;

  const saysItself = state === "succeeded" && mark?.badge;
  return (
    <foreignObject className={classes.badges} y={-25} width={CARD_WIDTH} height={20}>
      <div>
        {notice && NoticeIcon && (
          <span className={classes.pill} data-tone={notice.severity} title={notice.detail}>
            <NoticeIcon size={12} aria-hidden />
            {notice.label}
          </span>
        )}
        {(StateIcon || mark?.badge) && (
          <span className={classes.pill} data-tone={state}>
            {StateIcon && <StateIcon size={12} stroke={2.5} aria-hidden />}
            {[state && !saysItself && stateLabels[state], mark?.badge].filter(Boolean).join(" · ")}
          </span>
        )}
      </div>
    </foreignObject>
  );
}
