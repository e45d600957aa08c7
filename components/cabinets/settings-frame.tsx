"use client";

import {
  IconBook2,
  IconBuilding,
  IconCreditCard,
  IconHistory,
  IconLifebuoy,
  IconTerminal2,
  IconUser,
  IconUsers,
  type Icon,
} from "@tabler/icons-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useCabinet } from "@/components/shell/cabinet-context";
import classes from "./settings-frame.module.css";

export function SettingsFrame({ children }: { children: ReactNode }) {
  const { cabinet, can, support } = useCabinet();
  return (
    <div className={classes.frame}>
      <nav className={classes.menu} aria-label="Settings">
        {!support && (
          <>
            <p className={classes.heading}>{cabinet.name}</p>
            <MenuLink href="/settings" label="General" icon={IconBuilding} />
            <MenuLink href="/settings/members" label="Members" icon={IconUsers} />
            {cabinet.plan.name !== "open" && (
              <MenuLink href="/settings/billing" label="Plan and billing" icon={IconCreditCard} />
            )}
          </>
        )}
        {can("administer") && (
          <>
            <MenuLink href="/settings/api-keys" label="API keys" icon={IconTerminal2} />
            <MenuLink href="/settings/audit-log" label="Audit log" icon={IconHistory} />
            <MenuLink href="/settings/support" label="Support access" icon={IconLifebuoy} />
          </>
        )}
        {!support && <MenuLink href="/settings/api-reference" label="API reference" icon={IconBook2} />}
        <p className={classes.heading}>You</p>
        <MenuLink href="/settings/account" label="Account" icon={IconUser} />
      </nav>
      <div className={classes.page}>{children}</div>
    </div>
  );
}

function MenuLink({ href, label, icon: Icon }: { href: string; label: string; icon: Icon }) {
  return (
    <Link
      href={href}
      prefetch={false}
      className={`${classes.link} mantine-focus-auto`}
      aria-current={usePathname() === href ? "page" : undefined}
    >
      <Icon size={16} stroke={1.7} aria-hidden />
      {label}
    </Link>
  );
}
