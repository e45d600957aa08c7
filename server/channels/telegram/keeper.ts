import { setMaxListeners } from "node:events";
import { and, eq, getTableColumns, isNull, notInArray, or, sql } from "drizzle-orm";
import { db } from "@/db/client";
import { isOutage, loggable } from "@/db/errors";
import { bots } from "@/db/schema/channels";
import { endpoints, pipelines } from "@/db/schema/pipelines";
import { workers } from "@/db/schema/runs";
import { log } from "@/server/foundations/log";
import { Routine } from "@/server/foundations/routine";
import { settings } from "@/server/foundations/settings";
import { host } from "@/server/runtime/host";
import { Connection, type Bot, type HandOver } from "./connection";

const ROUND_MS = 500;

interface Task {
  revision: number;
  end: AbortController;
  done: Promise<void>;
}

/**
 * Keeps Telegram in step with the table of bots. A bot with work to do belongs to one living process, since a
 * second poller would end the first.
 */
export class BotKeeper {
  private readonly tasks = new Map<string, Task>();
  private readonly stopping = new AbortController();
  private readonly routine = new Routine("keeping Telegram bots", ROUND_MS, () => this.round());

  constructor(private readonly handOver: HandOver) {
    setMaxListeners(0, this.stopping.signal);
  }

  async stop(): Promise<void> {
    await this.routine.stop();
    const tasks = [...this.tasks.values()];
    for (const task of tasks) task.end.abort();
    this.stopping.abort();
    await Promise.all(tasks.map(({ done }) => done));
  }

  private async round(): Promise<void> {
    // One that ends while the table is read would look as if it had yet to start.
    const underWay = new Set(this.tasks.keys());
    const mine = new Map((await claimBots()).map((bot) => [bot.tokenHash, bot]));
    for (const [tokenHash, task] of this.tasks) {
      if (mine.get(tokenHash)?.revision !== task.revision) task.end.abort();
    }
    for (const [tokenHash, bot] of mine) if (!underWay.has(tokenHash)) this.start(bot);
  }

  private start(bot: Bot): void {
    const end = new AbortController();
    const keep = async () =>
      new Connection(bot, this.handOver, { ended: end.signal, stopping: this.stopping.signal }).keep();
    const done = keep()
      .catch((error: unknown) =>
        log[isOutage(error) ? "debug" : "error"](loggable(error), "a bot was dropped"),
      )
      .finally(() => {
        this.tasks.delete(bot.tokenHash);
        if (end.signal.aborted) this.routine.runBy(Date.now());
      });
    this.tasks.set(bot.tokenHash, { revision: bot.revision, end, done });
  }
}

/** Takes the bots that have work to do and no living owner, and gives all that this process has. */
async function claimBots(): Promise<Bot[]> {
  const me = host().walkers.id;
  const hasWork = sql`${bots.settledFor} is distinct from ${settings().url}`;
  const isOwnerless = or(
    isNull(bots.owner),
    notInArray(bots.owner, db().select({ id: workers.id }).from(workers)),
  );
  await db().update(bots).set({ owner: me }).where(and(hasWork, isOwnerless));

  return db()
    .select({ ...getTableColumns(bots), endpoint: endpoints.token, paused: pipelines.paused })
    .from(bots)
    .leftJoin(pipelines, eq(pipelines.id, bots.pipelineId))
    .leftJoin(
      endpoints,
      and(eq(endpoints.pipelineId, bots.pipelineId), eq(endpoints.receiverId, bots.receiverId)),
    )
    .where(and(eq(bots.owner, me), hasWork));
}
