import { IconActivity, IconInbox, IconKey, IconSitemap, type Icon } from "@tabler/icons-react";

export interface Destination {
  href: string;
  label: string;
  icon: Icon;
  /** Absent from the open edition. */
  cloudOnly?: boolean;
}

export const destinations: Destination[] = [
  { href: "/pipelines", label: "Pipelines", icon: IconSitemap },
  { href: "/runs", label: "Runs", icon: IconActivity },
  { href: "/inbox", label: "Inbox", icon: IconInbox },
  { href: "/credentials", label: "Credentials", icon: IconKey },
];
