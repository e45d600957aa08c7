import { serve } from "inngest/edge";
import { db, prepared } from "@/db/client";
import { log } from "@/server/log";
import { Refusal } from "@/server/refusal";
import { Batcher } from "@/server/runtime/batch";
import type { Engine } from "@/server/runtime/host";
import { HAS_ITS_TURN } from "@/server/runtime/lanes";
import { cabinetsWithQueue } from "@/server/runtime/claim";
import type { RunRef } from "@/server/runtime/run";
import { settings } from "@/server/settings";
import { createClient, runStarted, runWoken } from "./client";
import { followRun } from "./follow-run";

const PATH = "/api/inngest";

/** A run that stays at the head of its queue for this long gets another function, since its event may be lost. */
const PATIENCE_MS = 3000;
const RESCUE_EVERY_MS = 10_000;

const headOfQueue = prepared<{ id: string; fence: number }>(
  "head-of-queue",
  `select id, fence from runs where cabinet_id = $1 and status = 'queued' and ${HAS_ITS_TURN}
   order by position limit $2`,
);

type Event = ReturnType<typeof runStarted.create | typeof runWoken.create>;

/** The engine for many machines. Inngest calls whichever process it reaches, and that one walks the run. */
export class InngestEngine implements Engine {
  private readonly client = createClient();
  private readonly outbox = new Batcher<Event, void>(
    async (events) => {
      // What can't be sent is made up for by the sweep.
      await this.client.send(events).catch(() => log.debug("events could not be sent to Inngest"));
      return events.map(() => undefined);
    },
    () => 100,
  );
  /** Since when each run has been at the head of its queue, by its id and fence. */
  private queuedSince = new Map<string, number>();
  private registeredAt: number | undefined;
  private complained = false;

  readonly serve = serve({
    client: this.client,
    functions: [followRun(this.client)],
    serveOrigin: process.env.INNGEST_SERVE_ORIGIN || settings().url,
    servePath: PATH,
  });

  constructor() {
    if (this.client.mode === "dev" || (process.env.INNGEST_EVENT_KEY && process.env.INNGEST_SIGNING_KEY))
      return;
    throw new Refusal(
      "invalid",
      "PORTICO_ENGINE=inngest needs INNGEST_EVENT_KEY and INNGEST_SIGNING_KEY, or INNGEST_DEV=1 for Inngest's dev server.",
    );
  }

  hasRoom(): boolean {
    return false;
  }

  start(runs: RunRef[]): void {
    for (const { id, cabinetId } of runs) void this.outbox.add(runStarted.create({ runId: id, cabinetId }));
  }

  wake(runs: RunRef[]): void {
    for (const { id, cabinetId } of runs) void this.outbox.add(runWoken.create({ runId: id, cabinetId }));
  }

  madeRoom(): void {}

  async sweep(): Promise<void> {
    const now = Date.now();
    const stuck = await this.findStuck(now);
    // A server that was restarted may have forgotten the function.
    const mayBeForgotten = stuck.length > 0 && now - (this.registeredAt ?? 0) > RESCUE_EVERY_MS;
    if (this.registeredAt === undefined || mayBeForgotten) await this.register();
    if (this.registeredAt === undefined) return;

    for (const { key, runId, cabinetId } of stuck) {
      // Inngest drops an event whose id it has seen, so all the processes send one between them.
      const id = `${key} ${Math.floor(now / RESCUE_EVERY_MS)}`;
      void this.outbox.add(runStarted.create({ runId, cabinetId }, { id }));
    }
  }

  async stop(): Promise<void> {}

  private async findStuck(now: number): Promise<{ key: string; runId: string; cabinetId: string }[]> {
    const heads = [];
    for (const cabinetId of await cabinetsWithQueue()) {
      const rows = await headOfQueue(db(), [cabinetId, settings().inngestConcurrency]);
      heads.push(...rows.map(({ id, fence }) => ({ key: `${id} ${fence}`, runId: id, cabinetId })));
    }
    this.queuedSince = new Map(heads.map(({ key }) => [key, this.queuedSince.get(key) ?? now]));
    return heads.filter(({ key }) => now - (this.queuedSince.get(key) ?? now) >= PATIENCE_MS);
  }

  private async register(): Promise<void> {
    const url = new URL(PATH, settings().url);
    const response = await this.serve(new Request(url, { method: "PUT", headers: { host: url.host } }));
    this.registeredAt = response.ok ? Date.now() : undefined;
    if (!response.ok && !this.complained) {
      log.warn(
        { answer: await response.text() },
        "Inngest can't be reached; runs are accepted, and wait for it",
      );
    }
    this.complained = !response.ok;
  }
}
