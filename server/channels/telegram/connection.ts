import { setTimeout as sleep } from "node:timers/promises";
import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { isOutage, loggable } from "@/db/errors";
import { bots } from "@/db/schema/channels";
import { stringifyJson } from "@/server/expressions/json";
import { isObject, type Value } from "@/server/expressions/value";
import { log } from "@/server/foundations/log";
import { Refusal } from "@/server/foundations/refusal";
import { settings } from "@/server/foundations/settings";
import { StepFailure } from "@/server/nodes/failure";
import type { Inbound } from "@/server/receivers/context";
import { SECRET_HEADER, webhookSecretOf } from "@/server/receivers/telegram";
import { scrubber } from "@/server/runtime/walk/scrub";
import { unseal } from "@/server/secrets/seal";
import { BAD_TOKEN, callTelegram, REFUSED } from "./api";
import { botBinding } from "./plan";
import type { BotState } from "./state";
import { canTakeWebhooks } from "./webhook-address";

const POLL_SECONDS = 25;
const CALL_MS = 15_000;
const LONGEST_PAUSE_MS = 30_000;
/** A released bot's token is wiped after this many failures to take down its webhook. */
const LAST_RELEASE_ATTEMPT = 8;

/** Left out, Telegram would keep whatever the bot's last program asked for. */
const allowed_updates = ["message"];

/** `endpoint` is the token in its receiver's URL; null once no published pipeline has the bot. */
export type Bot = typeof bots.$inferSelect & { endpoint: string | null; paused: boolean | null };

/** Takes an update as the webhook would, and settles once its run is committed. */
export type HandOver = (endpoint: string, inbound: Inbound) => Promise<unknown>;

interface Signals {
  /** The bot has changed, or is another process's. A short call is left to end, so that it can't overtake the next. */
  ended: AbortSignal;
  /** The process is stopping. */
  stopping: AbortSignal;
}

/** Carries out one revision of a bot: sets its webhook, polls it, or disconnects it. */
export class Connection {
  private readonly token: string;
  private username: string | undefined;
  private failures = 0;

  constructor(
    private readonly bot: Bot,
    private readonly handOver: HandOver,
    private readonly signals: Signals,
  ) {
    this.token = unseal(bot.sealedToken, botBinding(bot));
  }

  /** Tries until nothing is left to do, or it is ended. */
  async keep(): Promise<void> {
    const { ended } = this.signals;
    while (!ended.aborted) {
      try {
        return await this.attempt();
      } catch (error) {
        if (ended.aborted || (await this.giveUp(error))) return;
        await sleep(this.pauseAfter(error), undefined, { signal: ended }).catch(() => {});
      }
    }
  }

  private async attempt(): Promise<void> {
    const { endpoint, paused } = this.bot;
    if (!endpoint) {
      await this.call("deleteWebhook");
      return this.forget();
    }

    this.username = z.object({ username: z.string() }).parse(await this.call("getMe")).username;
    if (paused) {
      await this.call("deleteWebhook");
      return this.settle({ status: "paused" });
    }

    let detail: string | undefined;
    if (canTakeWebhooks(settings().url)) {
      detail = await this.setWebhook(endpoint);
      if (detail === undefined) return this.settle({ status: "webhook" });
    }
    await this.call("deleteWebhook");
    await this.poll(endpoint, detail);
  }

  /** Gives Telegram's reason if it doesn't accept the address. */
  private async setWebhook(endpoint: string): Promise<string | undefined> {
    try {
      await this.call("setWebhook", {
        url: `${settings().url}/hooks/${endpoint}`,
        secret_token: webhookSecretOf(this.token),
        // More at once could arrive out of order.
        max_connections: 1,
        allowed_updates,
      });
      return undefined;
    } catch (error) {
      if (error instanceof StepFailure && error.code === REFUSED) return error.message;
      throw error;
    }
  }

  private async poll(endpoint: string, detail: string | undefined): Promise<void> {
    const { ended } = this.signals;
    let offset: number | undefined;
    // The first call doesn't wait, so that the builder soon sees that the bot works.
    for (let timeout = 0; !ended.aborted; timeout = POLL_SECONDS) {
      const updates = await this.call("getUpdates", { offset, timeout, allowed_updates }, ended);
      // Ids start anew after a quiet week, and an offset that was confirmed could then discard them.
      offset = undefined;
      for (const update of [updates].flat().filter(isObject)) {
        ended.throwIfAborted();
        await this.handOver(endpoint, this.asWebhookCall(update));
        offset = Number(update.update_id) + 1;
      }
      if (timeout === 0) await this.record({ status: "polling", detail });
      else this.failures = 0;
    }
  }

  private asWebhookCall(update: Value): Inbound {
    const headers = { "content-type": "application/json", [SECRET_HEADER]: webhookSecretOf(this.token) };
    return { method: "POST", headers, query: "", body: Buffer.from(stringifyJson(update)) };
  }

  private async call(
    method: string,
    fields: { timeout?: number; [name: string]: unknown } = {},
    signal = this.signals.stopping,
  ) {
    signal.throwIfAborted();
    // Not AbortSignal.any: a signal that lasts as long as the process would keep every one made from it.
    const call = new AbortController();
    const abort = () => call.abort();
    const timer = setTimeout(abort, CALL_MS + (fields.timeout ?? 0) * 1000);
    signal.addEventListener("abort", abort);
    try {
      return await callTelegram(this.token, method, fields, call.signal);
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", abort);
    }
  }

  /** Records a failure, and tells whether trying again is pointless. */
  private async giveUp(error: unknown): Promise<boolean> {
    this.failures++;
    const isBadToken = error instanceof StepFailure && error.code === BAD_TOKEN;
    const isFinal = isBadToken || (!this.bot.endpoint && this.failures >= LAST_RELEASE_ATTEMPT);
    const state = { status: "failed", detail: this.explain(error) } as const;
    if (!isFinal) await this.record(state);
    else if (this.bot.endpoint) await this.settle(state);
    else await this.forget();
    return isFinal;
  }

  private explain(error: unknown): string {
    if (error instanceof StepFailure || error instanceof Refusal) return error.message;
    if (!isOutage(error))
      log.error({ pipeline: this.bot.pipelineId, ...loggable(error) }, "a bot's connection failed");
    return "Something went wrong on our side. It is tried again shortly.";
  }

  private pauseAfter(error: unknown): number {
    const asked = error instanceof StepFailure ? error.options.retryAfterSeconds : undefined;
    return Math.max((asked ?? 0) * 1000, Math.min(250 * 2 ** this.failures, LONGEST_PAUSE_MS));
  }

  private settle(state: BotState): Promise<void> {
    return this.record(state, { settledFor: settings().url, owner: null });
  }

  private async record({ status, detail }: BotState, others: Partial<Bot> = {}): Promise<void> {
    const state = { status, username: this.username, detail: detail && scrubber([this.token])(detail) };
    await db()
      .update(bots)
      .set({ ...others, state })
      .where(this.isThisRevision());
  }

  private async forget(): Promise<void> {
    await db().delete(bots).where(this.isThisRevision());
  }

  private isThisRevision() {
    return and(eq(bots.tokenHash, this.bot.tokenHash), eq(bots.revision, this.bot.revision));
  }
}
