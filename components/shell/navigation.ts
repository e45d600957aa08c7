import {
  IconActivity,
  IconCpu,
  IconIdBadge2,
  IconInbox,
  IconKey,
  IconRoute,
  IconSitemap,
  type Icon,
} from "@tabler/icons-react";
import type { ComponentType } from "react";
import { InboxCount } from "@/components/inbox/inbox-count";

export interface Destination {
  href: string;
  label: string;
  icon: Icon;
  /** Shown on its icon. */
  Badge?: ComponentType;
  /** Absent from the open edition. */
  cloudOnly?: boolean;
}

export const destinations: Destination[] = [
  { href: "/pipelines", label: "Pipelines", icon: IconSitemap },
  { href: "/routes", label: "Routes", icon: IconRoute, cloudOnly: true },
  { href: "/runs", label: "Runs", icon: IconActivity },
  { href: "/inbox", label: "Inbox", icon: IconInbox, Badge: InboxCount },
  { href: "/models", label: "Models", icon: IconCpu },
  { href: "/roles", label: "Roles", icon: IconIdBadge2 },
  { href: "/credentials", label: "Credentials", icon: IconKey },
];
