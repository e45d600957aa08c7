/** A run that stays at the head of its queue for this long may have lost its event. */
const PATIENCE_MS = 3000;
const PROBE_AGAIN_MS = 10_000;

/**
 * Tells one cabinet's lost runs from those that only wait their turn in Inngest, where more events would
 * lengthen the wait. One run gets a second event, as a probe. Once it has moved, Inngest has got that far, and
 * whatever was queued before it and still hasn't moved is lost.
 */
export class Rescue {
  /** Since when each run has been at the head of the queue. */
  private since = new Map<string, number>();
  private probe: { key: string; since: number; sentAt: number } | undefined;

  /** Takes the keys at the head of the queue, oldest first, and gives those that need an event now. */
  look(keys: string[], now: number): { keys: string[]; probeFailed: boolean } {
    this.since = new Map(keys.map((key) => [key, this.since.get(key) ?? now]));
    const queuedBy = (time: number) => [...this.since].filter(([, since]) => since <= time);
    const { probe } = this;

    if (!probe) {
      const [key, since] =
        queuedBy(now - PATIENCE_MS)
          .sort((a, b) => a[1] - b[1])
          .at(-1) ?? [];
      if (key !== undefined && since !== undefined) this.probe = { key, since, sentAt: now };
      return { keys: key === undefined ? [] : [key], probeFailed: false };
    }

    if (this.since.has(probe.key)) {
      const probeFailed = now - probe.sentAt >= PROBE_AGAIN_MS;
      if (probeFailed) probe.sentAt = now;
      return { keys: probeFailed ? [probe.key] : [], probeFailed };
    }

    this.probe = undefined;
    const lost = queuedBy(probe.since).map(([key]) => key);
    for (const key of lost) this.since.set(key, now);
    return { keys: lost, probeFailed: false };
  }
}
