import { runProcess } from "./process/run";

// Loaded late, so that a bad setting is reported before any module reads it.
await runProcess(async () => {
  const { serve } = await import("./process/serve");
  await serve();
});
