import { serve } from "inngest/edge";
import { db, prepared } from "@/db/client";
import { log } from "@/server/foundations/log";
import { Refusal } from "@/server/foundations/refusal";
import { settings } from "@/server/foundations/settings";
import type { Engine } from "@/server/runtime/host";
import type { RunRef } from "@/server/runtime/run";
import { Batcher } from "@/server/runtime/store/batch";
import { cabinetsWithQueue } from "@/server/runtime/store/claim";
import { HAS_ITS_TURN } from "@/server/runtime/store/lanes";
import { createClient, runStarted, runWoken } from "./client";
import { followRun } from "./follow-run";
import { Rescue } from "./rescue";

const PATH = "/api/inngest";

const LOOKED_AT = 500;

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
  private rescues = new Map<string, Rescue>();
  private isRegistered = false;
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
    if (!this.isRegistered) await this.register();
    const cabinets = this.isRegistered ? await cabinetsWithQueue() : [];
    this.rescues = new Map(cabinets.map((id) => [id, this.rescues.get(id) ?? new Rescue()]));

    for (const [cabinetId, rescue] of this.rescues) {
      const rows = await headOfQueue(db(), [cabinetId, LOOKED_AT]);
      // A run that was walked meanwhile has another fence, so it counts as having moved.
      const byKey = new Map(rows.map(({ id, fence }) => [`${id} ${fence}`, id]));
      const { keys, probeFailed } = rescue.look([...byKey.keys()], Date.now());
      // A server that was restarted may have forgotten the function.
      if (probeFailed) await this.register();
      this.start(keys.flatMap((key) => byKey.get(key) ?? []).map((id) => ({ id, cabinetId })));
    }
  }

  async stop(): Promise<void> {}

  private async register(): Promise<void> {
    const url = new URL(PATH, settings().url);
    const response = await this.serve(new Request(url, { method: "PUT", headers: { host: url.host } }));
    this.isRegistered = response.ok;
    if (!response.ok && !this.complained) {
      log.warn(
        { answer: await response.text() },
        "Inngest can't be reached; runs are accepted, and wait for it",
      );
    }
    this.complained = !response.ok;
  }
}
