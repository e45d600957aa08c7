import { isOutage, loggable } from "@/db/errors";
import { log } from "@/server/foundations/log";

/** Work that is done again and again, never twice at once. A failed round is only logged. */
export class Routine {
  private timer: NodeJS.Timeout | undefined;
  private dueAt = Infinity;
  private round: Promise<void> | undefined;
  private stopped = false;

  constructor(
    private readonly name: string,
    private readonly intervalMs: number,
    private readonly work: () => Promise<unknown>,
  ) {
    this.runBy(Date.now());
  }

  /** Brings the next round forward to this time. */
  runBy(time: number): void {
    if (this.stopped || time >= this.dueAt) return;
    this.dueAt = time;
    if (!this.round) this.arm();
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.timer);
    await this.round;
  }

  private arm(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => (this.round = this.runRound()), this.dueAt - Date.now());
  }

  private async runRound(): Promise<void> {
    this.dueAt = Date.now() + this.intervalMs;
    await this.work().catch((error: unknown) => {
      log[isOutage(error) ? "debug" : "error"]({ ...loggable(error) }, `${this.name} failed`);
    });
    this.round = undefined;
    if (!this.stopped) this.arm();
  }
}
