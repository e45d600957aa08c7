import { forgetExpired } from "@/server/accounts/forget-expired";
import { remember } from "@/server/agents/memory";
import { endLapsedTrials, expireHistory, expireMessageHistory } from "@/server/billing/expiry";
import { answerInChat, stopFollowingChats } from "@/server/channels/chat/conversation";
import { BotKeeper } from "@/server/channels/telegram/keeper";
import { EmbeddedEngine } from "@/server/embedded/engine";
import { HOUR_MS } from "@/server/expressions/durations";
import { Routine } from "@/server/foundations/routine";
import { settings } from "@/server/foundations/settings";
import { deliver, readCall } from "@/server/hooks/deliver";
import { releaseHeld } from "@/server/hooks/release";
import { pruneSnapshots } from "@/server/pipelines/prune-snapshots";
import { catchUpAsks } from "@/server/portals/catch-up";
import { takeMessages } from "@/server/portals/receive";
import { answerMessage } from "@/server/portals/reply";
import { sendMessage } from "@/server/portals/send";
import { failUnanswered } from "@/server/portals/unanswered";
import { startBacklogs } from "@/server/portals/wake";
import { countRuns, dropOldCounts } from "@/server/runs/counts";
import type { Engine, Ports } from "@/server/runtime/host";
import { reportEnd } from "@/server/runtime/hosting/end-reports";
import { startHost, type RunningRuntime } from "@/server/runtime/hosting/start";
import type { Walkers } from "@/server/runtime/hosting/walkers";
import { findFullQueues } from "@/server/runtime/queue-limit";
import { callPipeline } from "@/server/triggers/call-pipeline";
import { reportFailure } from "@/server/triggers/report-failure";
import { startDueSchedules } from "@/server/triggers/schedules";
import { openWorld } from "./world";

const ports: Ports = {
  openWorld,
  openStores: (request) => ({
    remember: (turn, turns) => remember(request, turn, turns),
    answerInChat: (address, text) => answerInChat(request, address, text),
    callPipeline: (call) => callPipeline(request, call),
    sendMessage: (message) => sendMessage(request, message),
    takeMessages: (port) => takeMessages(request, port),
    answerMessage: (answer) => answerMessage(request, answer),
  }),
  onResume: catchUpAsks,
  async onEnd(tx, run, ending) {
    if (ending.status === "cancelled") tx.afterCommit(() => reportEnd({ status: "cancelled" }));
    await failUnanswered(tx, run, ending);
    if (ending.error) await reportFailure(tx, run, ending.error);
  },
};

async function chooseEngine(): Promise<(walkers: Walkers) => Engine> {
  if (settings().engine === "embedded") return (walkers) => new EmbeddedEngine(walkers);
  // Loaded only here, so that the default engine doesn't pay for Inngest's SDK.
  const { InngestEngine } = await import("@/inngest/engine");
  const engine = new InngestEngine();
  return () => engine;
}

/** Joins the runtime to the subjects' stores and to an engine, and starts the work that goes on by itself. */
export async function startRuntime(): Promise<RunningRuntime> {
  const host = await startHost(ports, await chooseEngine());
  const stopping = new AbortController();
  const routines = [
    new Routine("starting schedules", 500, startDueSchedules),
    new BotKeeper((token, inbound) => deliver(token, readCall(inbound))),
    new Routine("releasing held messages", 1000, () => releaseHeld(stopping.signal)),
    new Routine("measuring queues", 1000, findFullQueues),
    new Routine("ending trials", 5000, endLapsedTrials),
    // Often, so that a busy cabinet's history leaves as evenly as it came.
    new Routine("expiring run history", 10_000, () => expireHistory(stopping.signal)),
    new Routine("expiring messages", HOUR_MS, () => expireMessageHistory(stopping.signal)),
    new Routine("pruning snapshots", HOUR_MS, () => pruneSnapshots(stopping.signal)),
    new Routine("forgetting expired sessions", HOUR_MS, forgetExpired),
    new Routine("starting waiting messages", 500, startBacklogs),
    new Routine("counting runs", 5000, () => countRuns(stopping.signal)),
    new Routine("dropping old counts", HOUR_MS, dropOldCounts),
  ];
  return {
    async stop() {
      stopping.abort();
      stopFollowingChats();
      await Promise.all(routines.map((routine) => routine.stop()));
      await host.stop();
    },
  };
}
