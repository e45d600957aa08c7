"use client";

import { Space } from "@mantine/core";
import { IconSettings } from "@tabler/icons-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { LogoMark } from "@/components/ui/logo";
import type { Outputs } from "@/server/api/trpc/router";
import { useCabinet } from "./cabinet-context";
import { CabinetSwitcher } from "./cabinet-switcher";
import { destinations, type Destination } from "./navigation";
import classes from "./shell.module.css";
import { useFollowAccess } from "./use-follow-access";
import { UserMenu } from "./user-menu";

interface ShellProps {
  cabinets: Outputs["cabinets"]["list"];
  signOut(): Promise<void>;
  banner?: ReactNode;
  children: ReactNode;
}

export function Shell({ cabinets, signOut, banner, children }: ShellProps) {
  const { cabinet, support } = useCabinet();
  useFollowAccess();
  const offered = destinations.filter(({ href, cloudOnly }) =>
    support ? ["/pipelines", "/runs"].includes(href) : !cloudOnly || cabinet.plan.name !== "open",
  );
  return (
    <div className={classes.shell}>
      <a href="#main" className={classes.skip}>
        Skip to the page
      </a>
      <nav className={classes.rail} aria-label="Main">
        <Link
          href="/pipelines"
          prefetch={false}
          className={`${classes.logo} mantine-focus-auto`}
          aria-label="Portico"
        >
          <LogoMark />
        </Link>
        {offered.map((destination) => (
          <RailLink key={destination.href} {...destination} />
        ))}
        <Space flex={1} />
        {!support && <RailLink href="/settings" label="Settings" icon={IconSettings} />}
        <CabinetSwitcher cabinets={cabinets} />
        <UserMenu signOut={signOut} />
      </nav>
      <div className={classes.content}>
        {banner}
        <main id="main" className={classes.main}>
          {children}
        </main>
      </div>
    </div>
  );
}

function RailLink({ href, label, icon: Icon, Badge }: Destination) {
  const current = usePathname().split("/")[1] === href.slice(1);
  return (
    <Link
      href={href}
      prefetch={false}
      className={`${classes.link} mantine-focus-auto`}
      aria-current={current ? "page" : undefined}
    >
      <Icon size={19} stroke={1.7} aria-hidden />
      {label}
      {Badge && <Badge />}
    </Link>
  );
}
