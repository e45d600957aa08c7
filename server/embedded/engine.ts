import { isOutage, loggable } from "@/db/errors";
import { log } from "@/server/foundations/log";
import type { Engine } from "@/server/runtime/host";
import type { Walkers } from "@/server/runtime/hosting/walkers";
import type { RunRef } from "@/server/runtime/run";
import { cabinetsWithQueue } from "@/server/runtime/store/claim";

/** The most runs that a process walks at once, by weight. One cabinet gets at most half of what the others leave. */
const CAPACITY = 1200;
const CLAIM_AT_ONCE = 50;

/** The default engine. The queue is the runs table, and cabinets take turns at it. */
export class EmbeddedEngine implements Engine {
  /** The cabinets that may have a queued run, in the order of their turns. */
  private readonly backlog = new Set<string>();
  private pumping: Promise<void> | undefined;

  constructor(private readonly walkers: Walkers) {}

  hasRoom(cabinetId: string): boolean {
    return this.roomFor(cabinetId) > 0;
  }

  start(runs: RunRef[]): void {
    this.wake(runs);
  }

  wake(runs: RunRef[]): void {
    for (const { cabinetId } of runs) this.backlog.add(cabinetId);
    this.madeRoom();
  }

  madeRoom(): void {
    if (this.pumping || this.nextCabinet() === undefined) return;
    this.pumping = this.pump().finally(() => {
      this.pumping = undefined;
      this.madeRoom();
    });
  }

  async sweep(): Promise<void> {
    for (const id of await cabinetsWithQueue()) this.backlog.add(id);
    this.madeRoom();
  }

  async stop(): Promise<void> {
    await this.pumping;
  }

  private roomFor(cabinetId: string): number {
    return Math.ceil((CAPACITY - this.walkers.size - this.walkers.sizeOf(cabinetId)) / 2);
  }

  private nextCabinet(): string | undefined {
    for (const cabinetId of this.backlog) if (this.hasRoom(cabinetId)) return cabinetId;
    return undefined;
  }

  private async pump(): Promise<void> {
    for (let cabinetId; (cabinetId = this.nextCabinet()) !== undefined;) {
      this.backlog.delete(cabinetId);
      const limit = Math.min(this.roomFor(cabinetId), CLAIM_AT_ONCE);
      try {
        const claimed = await this.walkers.claim({ cabinetId, limit });
        if (claimed.reduce((sum, { weight }) => sum + weight, 0) >= limit) this.backlog.add(cabinetId);
      } catch (error) {
        if (!isOutage(error)) log.error({ ...loggable(error) }, "taking queued runs failed");
      }
    }
  }
}
