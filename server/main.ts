import { setFlagsFromString } from "node:v8";
import { runProcess } from "./process/run";

// On a machine with much memory, V8 lets garbage reach several times what is in use before it collects any.
setFlagsFromString("--heap-growing-percent=40");

// Loaded late, so that a bad setting is reported before any module reads it.
await runProcess(async () => {
  const { serve } = await import("./process/serve");
  await serve();
});
