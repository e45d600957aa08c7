import type { Inngest } from "inngest";
import { settings } from "@/server/foundations/settings";
import { runStarted, runWoken } from "./client";
import { advanceSlice, isWorthWaking } from "./slice";

/** A function has at most 1,000 steps, and a round takes up to three. */
export const ROUNDS = 300;

/** The durable function of one run: it advances the run in slices, and between them waits for its waitpoints. */
export function followRun(client: Inngest) {
  return client.createFunction(
    {
      id: "follow-run",
      name: "Run a pipeline",
      triggers: [runStarted],
      concurrency: { key: "event.data.cabinetId", limit: settings().inngestConcurrency },
      // A crash uses up a retry.
      retries: 10,
    },
    async ({ event, step }) => {
      const { runId, cabinetId } = event.data;
      const run = { id: runId, cabinetId };

      for (let round = 0; round < ROUNDS; round++) {
        const next = await step.run(`advance ${round}`, () => advanceSlice(run));
        if (next === "stop") return "ended";
        if (next === "advance") continue;

        // A wait misses an event that comes just before it, so it is armed together with a look that sends it again.
        await Promise.all([
          step.waitForEvent(`wait ${round}`, {
            event: runWoken,
            if: "async.data.runId == event.data.runId",
            timeout: "7d",
          }),
          step.run(`look ${round}`, async () => {
            if (await isWorthWaking(run)) await client.send(runWoken.create(event.data));
          }),
        ]);
      }

      await step.sendEvent("hand over", runStarted.create(event.data));
      return "handed over";
    },
  );
}
