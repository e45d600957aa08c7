"use client";

import { IconLock } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useCabinet } from "@/components/shell/cabinet-context";
import { EmptyState } from "./empty-state";
import { LinkButton } from "./link-button";

/** Stands in for a PRO feature. `title` names it ("Portals are part of PRO"), and the children say what it does. */
export function LockedFeature({ title, children }: { title: string; children: ReactNode }) {
  const { can } = useCabinet();
  return (
    <EmptyState
      icon={<IconLock />}
      title={title}
      action={
        <LinkButton href="/settings/billing" variant={can("administer") ? "filled" : "default"}>
          {can("administer") ? "Upgrade to PRO" : "See the plans"}
        </LinkButton>
      }
    >
      {children} {!can("administer") && "An admin of this cabinet can upgrade it."}
    </EmptyState>
  );
}
