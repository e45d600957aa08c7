import { inArray } from "drizzle-orm";
import { db } from "@/db/client";
import { runs } from "@/db/schema/runs";
import type { Answer } from "@/server/nodes/context";
import { hasEnded, type RunError, type RunStatus } from "../run";

/** What a run's caller is told: its first answer, its end, or failing both, that it is still under way. */
export interface RunOutcome {
  status: RunStatus;
  answer?: Answer;
  error?: RunError;
}

type Listener = (outcome: RunOutcome) => void;

/** The callers in this process that are waiting for a run. */
export class Outcomes {
  private readonly listeners = new Map<string, Listener[]>();

  /** Calls back at most once, and gives the way to stop listening. */
  listen(runId: string, listener: Listener): () => void {
    this.listeners.set(runId, [...(this.listeners.get(runId) ?? []), listener]);
    return () => {
      const others = this.listeners.get(runId)?.filter((known) => known !== listener) ?? [];
      if (others.length > 0) this.listeners.set(runId, others);
      else this.listeners.delete(runId);
    };
  }

  /** Only for what is committed. */
  announce(runId: string, outcome: RunOutcome): void {
    const listeners = this.listeners.get(runId) ?? [];
    this.listeners.delete(runId);
    for (const listener of listeners) listener(outcome);
  }

  /** Looks for what other processes have committed. */
  async poll(isWalkedHere: (runId: string) => boolean): Promise<void> {
    await this.read([...this.listeners.keys()].filter((id) => !isWalkedHere(id)));
  }

  async read(ids: string[]): Promise<void> {
    if (ids.length === 0) return;
    const { id, status, answer, error } = runs;
    const rows = await db().select({ id, status, answer, error }).from(runs).where(inArray(id, ids));
    for (const row of rows) {
      if (!row.answer && !hasEnded(row.status)) continue;
      this.announce(row.id, {
        status: row.status,
        answer: row.answer ?? undefined,
        error: row.error ?? undefined,
      });
    }
  }

  /** At shutdown, callers are told that their runs go on. */
  release(): void {
    for (const runId of [...this.listeners.keys()]) this.announce(runId, { status: "queued" });
  }
}
