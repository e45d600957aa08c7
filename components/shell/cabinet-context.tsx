"use client";

import { createContext, use, useMemo, type ReactNode } from "react";
import type { Level } from "@/server/access/actor";
import type { Outputs } from "@/server/api/trpc/router";

export interface CabinetView {
  cabinet: Outputs["cabinet"]["get"];
  person: { id: string; name: string; email: string; staff: boolean };
  /** The levels that the person's role reaches. */
  levels: Level[];
  /** Set for support staff, who are here under a grant. */
  support?: { realReplays: boolean; expiresAt: string };
}

const Context = createContext<CabinetView | undefined>(undefined);

export function CabinetProvider({ view, children }: { view: CabinetView; children: ReactNode }) {
  return <Context value={view}>{children}</Context>;
}

/** The open cabinet and its visitor. `can` only decides what to offer: the server checks every call. */
export function useCabinet() {
  const view = use(Context);
  if (!view) throw new Error("useCabinet needs the app's layout around it.");
  return useMemo(() => ({ ...view, can: (level: Level) => view.levels.includes(level) }), [view]);
}
