import {
  IconAlertTriangle,
  IconArrowBackUp,
  IconArrowsSplit,
  IconBook,
  IconBox,
  IconBrandMessenger,
  IconBrandTelegram,
  IconCalculator,
  IconClock,
  IconDoor,
  IconDots,
  IconFilter,
  IconGitFork,
  IconHourglass,
  IconIdBadge2,
  IconListNumbers,
  IconMessageCircle,
  IconPlayerPlay,
  IconPlug,
  IconRepeat,
  IconSend,
  IconSitemap,
  IconSparkles,
  IconSubtask,
  IconUserCheck,
  IconVariable,
  IconWebhook,
  IconWorld,
  type Icon,
  type IconProps,
} from "@tabler/icons-react";
import { createElement } from "react";
import type { Category } from "@/server/graph/contract";

/** The icons that a contract may name, under Tabler's own names. */
export const icons: Record<string, Icon> = {
  "alert-triangle": IconAlertTriangle,
  "arrow-back-up": IconArrowBackUp,
  "arrows-split": IconArrowsSplit,
  book: IconBook,
  "brand-messenger": IconBrandMessenger,
  "brand-telegram": IconBrandTelegram,
  calculator: IconCalculator,
  clock: IconClock,
  door: IconDoor,
  dots: IconDots,
  filter: IconFilter,
  "git-fork": IconGitFork,
  hourglass: IconHourglass,
  "id-badge-2": IconIdBadge2,
  "list-numbers": IconListNumbers,
  "message-circle": IconMessageCircle,
  "player-play": IconPlayerPlay,
  plug: IconPlug,
  repeat: IconRepeat,
  send: IconSend,
  sitemap: IconSitemap,
  sparkles: IconSparkles,
  subtask: IconSubtask,
  "user-check": IconUserCheck,
  variable: IconVariable,
  webhook: IconWebhook,
  world: IconWorld,
};

export const categoryColors: Record<Category, string> = {
  start: "teal",
  data: "cyan",
  flow: "indigo",
  action: "orange",
  agent: "pink",
  portal: "blue",
};

export function ContractIcon({ name, ...props }: { name: string } & Omit<IconProps, "ref">) {
  return createElement(icons[name] ?? IconBox, { stroke: 1.75, "aria-hidden": true, ...props });
}
