import { withHooks } from "@/server/hooks/handle";
import type { RunningRuntime } from "@/server/runtime/start";
import { settings } from "@/server/settings";
import { startRuntime } from "@/server/wiring/runtime";
import { withinGrace } from "./grace";
import { listen } from "./listen";
import { startNext } from "./next-app";
import { stopRequested } from "./stop-request";
import { openStorage } from "./storage";

/** Serves until the process is asked to stop. */
export async function serve(): Promise<void> {
  const stop = stopRequested();
  const listener = await listen();
  const storage = await openStorage("server");
  let runtime: RunningRuntime | undefined;
  try {
    runtime = await startRuntime();
    const pages = await startNext(listener.server);
    listener.serve(withHooks(pages.handle));
    console.log(`Portico is ready at ${settings().url}`);

    await stop;
    await Promise.all([listener.close(), withinGrace(runtime.stop())]);
    await withinGrace(pages.close());
  } finally {
    if (runtime) await withinGrace(runtime.stop());
    await storage.close();
  }
}
